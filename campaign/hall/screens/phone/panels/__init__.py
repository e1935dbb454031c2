from campaign.hall.live.panel import register
from campaign.hall.screens.phone.panels import (
    bulletins,
    dispatches,
    my_bout,
    my_challenges,
    my_turn,
    news,
    next_step,
    papers,
    personal,
)

register(
    "phone",
    *bulletins.PANELS,
    *dispatches.PANELS,
    *my_bout.PANELS,
    *my_challenges.PANELS,
    *my_turn.PANELS,
    *news.PANELS,
    *next_step.PANELS,
    *papers.PANELS,
    *personal.PANELS,
)

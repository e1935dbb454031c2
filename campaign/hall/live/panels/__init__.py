from campaign.hall.live.panel import Panel
from campaign.hall.live.panels import (
    battle,
    board,
    bulletins,
    desk,
    herald,
    inbox,
    my_bout,
    my_challenges,
    needs,
    papers,
    personal,
    public,
    riders,
    table,
)

MODULES = (
    public,
    desk,
    herald,
    bulletins,
    inbox,
    board,
    needs,
    riders,
    table,
    battle,
    papers,
    personal,
    my_bout,
    my_challenges,
)
PANELS: dict[str, Panel] = {panel.name: panel for module in MODULES for panel in module.PANELS}

"""What the explanation of a bout needs. It is on a rider's phone, and on the players' sheet."""

from typing import Any

from campaign.models import Campaign
from jousts.models import Rulings
from jousts.rules.cups import MAX_DICE
from jousts.services import extras


def explained(campaign: Campaign) -> dict[str, Any]:
    rulings = Rulings.of(campaign)
    limit = f", up to {rulings.most_dice}" if rulings.most_dice < MAX_DICE else ""
    return {
        "rulings": rulings,
        "cup_dice": f"Each cup gets {rulings.get_cup_dice_display()}{limit}.",
        "has_tilts": extras.has_tilts(campaign),
        "houses": list(campaign.houses.all()[:2]),
    }

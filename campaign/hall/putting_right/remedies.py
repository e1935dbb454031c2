"""For each kind of result: the form that opens on it, and the service that puts it right."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from campaign.forms.putting_right import (
    AwardPutRight,
    BattlePutRight,
    GiftPutRight,
    HandOverPutRight,
    PutRightForm,
)
from campaign.models import Action, Settlement
from campaign.rules.results import Cause
from campaign.services import awards, gifts, hand_overs
from campaign.services.actions import Actor
from campaign.services.battlefield import verdicts
from jousts.forms.putting_right import BoutPutRight, DuelPutRight, WalkoverPutRight
from jousts.services import duels, knockouts, slips


@dataclass(frozen=True)
class Remedy:
    """Its fields are laid out by hall/putting_right/CAUSE.html."""

    noun: str
    form: type[PutRightForm]
    # It takes what the form gives, or None to make the result void, and then the reason.
    put_right: Callable[[Actor, Settlement, Any, str], Action]
    # What making it void means.
    if_void: str


NEVER_HAPPENED = "It will be as if it had never happened."

REMEDIES: dict[str, Remedy] = {
    Cause.BOUT: Remedy(
        "bout",
        BoutPutRight,
        slips.put_right,
        f"{NEVER_HAPPENED} In a knock-out, the pair rides again.",
    ),
    Cause.BATTLE: Remedy(
        "battle", BattlePutRight, verdicts.put_right, "It will be as if it had been called off."
    ),
    Cause.DUEL: Remedy("duel", DuelPutRight, duels.put_right, "The duel will be due again."),
    Cause.WALKOVER: Remedy(
        "walkover", WalkoverPutRight, knockouts.put_right, "The pair will wait to ride again."
    ),
    Cause.AWARD: Remedy("award", AwardPutRight, awards.put_right, NEVER_HAPPENED),
    Cause.GIFT: Remedy("gift", GiftPutRight, gifts.put_right, NEVER_HAPPENED),
    Cause.HAND_OVER: Remedy("hand-over", HandOverPutRight, hand_overs.put_right, NEVER_HAPPENED),
}

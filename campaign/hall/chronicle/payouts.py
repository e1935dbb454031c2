"""What a line did to purses, where its sentence does not say."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from django.db.models import Q
from django.db.models.functions import Coalesce

from campaign.models import LedgerLine
from campaign.rules.tokens import Tokens
from campaign.services.cast import Cast
from campaign.services.ledger import purse_name
from jousts.models import Bout, Challenge, Duel

# What these move is public, and their sentences do not say it.
MOVING_IN_PUBLIC = tuple(model.subject_prefix() for model in (Bout, Challenge, Duel))


class PurseChange(NamedTuple):
    owner: str
    change: Tokens


def payouts(
    cast: Cast, action_ids: Collection[int], purse_id: int | None = None
) -> dict[int, tuple[PurseChange, ...]]:
    """By action, the gainers first: all that a bout or duel moved, and what reached that purse."""
    wanted = Q()
    for prefix in MOVING_IN_PUBLIC:
        wanted |= Q(action__about__startswith=prefix)
    if purse_id:
        wanted |= Q(source=purse_id) | Q(target=purse_id)
    rows = LedgerLine.objects.filter(wanted, action__in=action_ids).values_list(
        "action",
        "action__about",
        # Tokens in escrow are still their owner's (L2).
        Coalesce("source__escrow_for", "source"),
        Coalesce("target__escrow_for", "target"),
        "renown",
        "infamy",
    )
    changes: dict[int, dict[int, Tokens]] = defaultdict(lambda: defaultdict(Tokens))
    for action_id, about, source, target, renown, infamy in rows:
        for purse, change in ((source, Tokens(-renown, -infamy)), (target, Tokens(renown, infamy))):
            if purse == purse_id or about.startswith(MOVING_IN_PUBLIC):
                changes[action_id][purse] += change
    return {action_id: in_names(moved, cast) for action_id, moved in changes.items()}


def in_names(changes: Mapping[int, Tokens], cast: Cast) -> tuple[PurseChange, ...]:
    """The gainers first. The bank is left out."""
    owners = cast.owners
    found = [
        PurseChange(purse_name(owners[pk]), change)
        for pk, change in changes.items()
        if change and pk in owners
    ]
    return tuple(sorted(found, key=lambda payout: (-payout.change.standing, payout.owner)))

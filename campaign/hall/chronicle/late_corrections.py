"""A correction moves tokens when it is made, which may be rounds after the result."""

from collections import defaultdict
from dataclasses import dataclass

from campaign.models import Battle, Campaign, LedgerLine
from campaign.rules import subjects
from campaign.rules.kinds import Kind
from jousts.models import Bout


@dataclass(frozen=True)
class LateCorrection:
    of_round: int
    made_in: int
    purse_ids: set[int]


def since(campaign: Campaign, round_number: int) -> list[LateCorrection]:
    """Those that moved tokens, made in that round or after it."""
    actions = campaign.actions.standing().filter(
        kind__in=[Kind.CORRECTION, Kind.BATTLE_CORRECTION], round_number__gte=round_number
    )
    lines = LedgerLine.objects.filter(action__in=actions).values_list(
        "action__about", "action__round_number", "source", "target"
    )
    moved: dict[tuple[str, int], set[int]] = defaultdict(set)
    for about, made_in, source, target in lines:
        moved[about, made_in] |= {source, target}
    rounds = _rounds_of([subjects.id_of(about) for about, _ in moved])
    return [
        LateCorrection(rounds[about], made_in, purse_ids)
        for (about, made_in), purse_ids in moved.items()
        if rounds[about] != made_in
    ]


def caveats(corrections: list[LateCorrection], round_number: int) -> list[str]:
    """Why a round's rises and falls may not follow from its results."""
    earlier = sorted({one.of_round for one in corrections if one.made_in == round_number})
    later = sorted({one.made_in for one in corrections if one.of_round == round_number})
    return [
        *(f"This round’s figures include a correction to round {n}." for n in earlier),
        *(f"A result here was corrected in round {n}, and its tokens moved then." for n in later),
    ]


def _rounds_of(ids: list[int]) -> dict[str, int]:
    """By subject, for whichever bouts and battles have these ids."""
    return {
        model.subject_for(pk): number
        for model in (Bout, Battle)
        for pk, number in model.objects.filter(pk__in=ids).values_list("pk", "round__number")
    }

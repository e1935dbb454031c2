"""A correction moves tokens and land when it is made, which may be rounds after the result."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from campaign.models import Action, Battle, Campaign, LedgerLine, Title
from campaign.rules import subjects
from jousts.models import Bout, Challenge, Duel

# What can be corrected, and the way to the round of its result. A challenge's is a walkover,
# and an action is an award or a gift.
ROUND_OF = (
    (Bout, "round__number"),
    (Battle, "round__number"),
    (Duel, "outcome__action__round_number"),
    (Challenge, "joust__announcement__round__number"),
    (Action, "round_number"),
)


@dataclass(frozen=True)
class LateCorrection:
    action_id: int
    of_round: int
    made_in: int
    purse_ids: set[int]


def since(campaign: Campaign, round_number: int) -> list[LateCorrection]:
    """Those that moved tokens or land, made in that round or after it."""
    corrections = campaign.actions.corrections().filter(round_number__gte=round_number)
    made = list(corrections.values_list("pk", "about", "round_number"))
    rounds = _rounds_of([about for _, about, _ in made])
    late = {pk: (rounds[about], made_in) for pk, about, made_in in made if rounds[about] != made_in}
    purses = _purses_moved_by(late)
    moved_land = set(Title.objects.filter(action__in=late).values_list("action", flat=True))
    return [LateCorrection(pk, *late[pk], purses[pk]) for pk in {*purses, *moved_land}]


def caveats(corrections: list[LateCorrection], round_number: int) -> list[str]:
    """Why a round's standings and realm may not follow from its results."""
    earlier = sorted({one.of_round for one in corrections if one.made_in == round_number})
    mended = [f"round {n}" if n else "what was given before play" for n in earlier]
    later = sorted({one.made_in for one in corrections if one.of_round == round_number})
    return [
        *(f"This round includes a correction to {what}." for what in mended),
        *(f"A mistake was put right in round {n}. Its tokens or land moved then." for n in later),
    ]


def _rounds_of(corrected: list[str]) -> dict[str, int]:
    rounds: dict[str, int] = {}
    for model, path in ROUND_OF:
        ids = [subjects.id_of(subject) for subject in corrected if model.is_subject(subject)]
        found = model.objects.filter(pk__in=ids).values_list("pk", path)
        rounds |= {model.subject_for(pk): number for pk, number in found}
    return rounds


def _purses_moved_by(action_ids: Collection[int]) -> dict[int, set[int]]:
    purses = defaultdict(set)
    lines = LedgerLine.objects.filter(action__in=action_ids)
    for action_id, *ends in lines.values_list("action", "source", "target"):
        purses[action_id].update(ends)
    return purses

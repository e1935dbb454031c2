"""A correction moves tokens and land when it is made, which may be rounds after the result."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from campaign.models import Action, Battle, Campaign, LedgerLine, Title
from campaign.rules import subjects
from campaign.rules.wording import counted
from jousts.models import Bout, Challenge, Duel, DuelOutcome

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
    earlier = Counter(one.of_round for one in corrections if one.made_in == round_number)
    later = Counter(one.made_in for one in corrections if one.of_round == round_number)
    told = []
    for number, count in sorted(earlier.items()):
        mended = f"round {number}" if number else "what was given before play"
        told.append(f"This round includes {counted(count, 'correction')} to {mended}.")
    for number, count in sorted(later.items()):
        mended = f"{counted(count, 'correction')} in round {number}"
        told.append(f"Standings and land are as they were before {mended}.")
    return told


def taken_back(campaign: Campaign) -> dict[int, int]:
    """The awards, gifts and duels' results, by id, with the revision that took each back."""
    takings = dict(campaign.actions.corrections().values_list("about", "revision"))
    found = {subjects.id_of(one): takings[one] for one in takings if Action.is_subject(one)}
    duels = {subjects.id_of(one): takings[one] for one in takings if Duel.is_subject(one)}
    outcomes = DuelOutcome.objects.filter(duel__in=duels).values_list("action", "duel")
    return found | {action_id: duels[duel_id] for action_id, duel_id in outcomes}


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

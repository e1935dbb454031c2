"""The roll of honour. Only the feats that it names are put into words."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from django.db.models import Q

from campaign.hall.chronicle import events
from campaign.hall.chronicle.events.contests import BattleEvent, BoutEvent
from campaign.hall.chronicle.records import Records
from campaign.models import House
from campaign.rules.wording import counted
from campaign.services.cast import Cast
from jousts.services.riders import Jouster

PLACES = 3
MAX_NAMED = 5


@dataclass(frozen=True)
class Feat:
    who: str
    note: str = ""
    house: House | None = None


@dataclass(frozen=True)
class Placing:
    rank: int
    score: int
    feat: Feat


Id = TypeVar("Id", int, str)
# Puts the players, Houses, bouts or battles with these ids into words.
Describer = Callable[[Collection[Id]], Mapping[Id, Feat]]


@dataclass(frozen=True)
class Honour:
    title: str
    measure: str
    places: list[Placing]
    # How many more share the last place than there is room to name.
    unnamed: int

    @classmethod
    def among(
        cls, title: str, measure: str, scores: Counter[Id], describe: Describer[Id]
    ) -> "Honour":
        """Equal feats share a place."""
        ranks: dict[int, int] = {}
        placed = []
        for nth, (pk, score) in enumerate(scores.most_common(), 1):
            if score <= 0 or ranks.setdefault(score, nth) > PLACES:
                break
            placed.append(pk)
        named = placed[:MAX_NAMED]
        feats = describe(named)
        places = [Placing(ranks[scores[pk]], scores[pk], feats[pk]) for pk in named]
        return cls(title, measure, places, len(placed) - len(named))


def honours(cast: Cast) -> dict[str, list[Honour]]:
    """Under their headings."""
    records = Records.of(cast)
    riders = partial(_players, cast, records.bouts_ridden, "bout")
    fighters = partial(_players, cast, records.battles_fought, "battle")
    holders = partial(_players, cast, Counter(), "")
    bouts = partial(_bouts, cast)
    champions = Honour.among(
        "Champions", "Knock-outs", records.knockouts_won, partial(_riders, cast)
    )
    return {
        "In the lists": [
            # Many a campaign has no knock-out.
            *([champions] if champions.places else []),
            Honour.among("Most victories", "Victories", records.bouts_won, riders),
            Honour.among("Largest stake", "Tokens", records.tokens_staked, bouts),
            Honour.among("Longest bout", "Passes", records.passes, bouts),
        ],
        "In battle and in land": [
            Honour.among("Most battles won", "Battles", records.battles_won, fighters),
            Honour.among("Greatest battle", "Points", records.points, partial(_battles, cast)),
            Honour.among("Most land won", "Regions", records.regions_won, holders),
            Honour.among("Widest realm", "Regions", _regions_held(cast), partial(_houses, cast)),
        ],
    }


def _regions_held(cast: Cast) -> Counter[int]:
    """By House."""
    holders = (land.holder_id for land in cast.lands.values())
    return Counter(cast.seats[pk].house.pk for pk in holders if pk)


def _houses(cast: Cast, ids: Collection[int]) -> dict[int, Feat]:
    return {pk: Feat(cast.houses[pk].name, house=cast.houses[pk]) for pk in ids}


def _players(cast: Cast, tries: Counter[int], noun: str, ids: Collection[int]) -> dict[int, Feat]:
    feats = {}
    for pk in ids:
        note = f"From {counted(tries[pk], noun)}" if tries[pk] else ""
        feats[pk] = Feat(str(cast.seats[pk]), note, cast.seats[pk].house)
    return feats


def _riders(cast: Cast, subjects: Collection[str]) -> dict[str, Feat]:
    riders: list[Jouster] = [*cast.seats.values(), *cast.campaign.npcs.all()] if subjects else []
    return {
        one.subject: Feat(str(one), house=one.house) for one in riders if one.subject in subjects
    }


def _bouts(cast: Cast, ids: Collection[int]) -> dict[int, Feat]:
    feats = {}
    for event in events.read(cast, Q(bouts__in=ids)):
        assert isinstance(event, BoutEvent)
        note = f"Round {event.result.round_number}, {event.bout}"
        feats[event.bout.pk] = Feat(event.words(None), note, event.house)
    return feats


def _battles(cast: Cast, ids: Collection[int]) -> dict[int, Feat]:
    feats = {}
    for event in events.read(cast, Q(battles__in=ids)):
        assert isinstance(event, BattleEvent)
        note = f"Round {event.result.round_number}, battle {event.battle.number}"
        feats[event.battle.pk] = Feat(event.words(None), note, event.house)
    return feats

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from campaign.models import House
from campaign.rules.wording import counted
from campaign.services.cast import Cast
from jousts.models import Bout
from jousts.rules.bout import State, victory
from jousts.services import summaries

PLACES = 3
MAX_NAMED = 10


@dataclass(frozen=True)
class Feat:
    score: int
    who: str
    note: str = ""
    house: House | None = None


@dataclass(frozen=True)
class Honour:
    title: str
    measure: str
    places: list[tuple[int, Feat]]
    # How many more share the last place than there is room to name.
    unnamed: int

    @classmethod
    def among(cls, title: str, measure: str, feats: Iterable[Feat]) -> "Honour":
        """Equal feats share a place."""
        best = sorted((feat for feat in feats if feat.score), key=lambda feat: -feat.score)
        ranks: dict[int, int] = {}
        places = [(ranks.setdefault(feat.score, nth), feat) for nth, feat in enumerate(best, 1)]
        places = [(rank, feat) for rank, feat in places if rank <= PLACES]
        return cls(title, measure, places[:MAX_NAMED], len(places[MAX_NAMED:]))


def honours(cast: Cast) -> list[Honour]:
    """From the bouts that were won or drawn, each as it was last corrected."""
    bouts = Bout.objects.filter(round__campaign=cast.campaign).whole()
    ridden = [bout for bout in bouts if bout.state in (State.WON, State.DRAWN)]
    return [
        Honour.among("Most victories", "Victories", _victories(ridden, cast)),
        Honour.among("Largest stake", "Tokens", (_stake(bout, cast) for bout in ridden)),
        Honour.among("Longest bout", "Passes", (_length(bout, cast) for bout in ridden)),
    ]


def _victories(bouts: list[Bout], cast: Cast) -> list[Feat]:
    rides = Counter(pk for bout in bouts for pk in bout.player_ids)
    wins = Counter(bout.rider_ids[bout.victor] for bout in bouts if bout.victor is not None)
    return [
        Feat(wins[pk], str(seat), f"From {counted(rides[pk], 'bout')}", seat.house)
        for pk, seat in cast.seats.items()
    ]


def _stake(bout: Bout, cast: Cast) -> Feat:
    """Both riders' tokens together."""
    stakes = [stake.tokens for stake in bout.staked or ()]
    note = f"{_when(bout)}: {' against '.join(map(str, stakes))}"
    return Feat(sum(tokens.count for tokens in stakes), _riders(bout, cast), note)


def _length(bout: Bout, cast: Cast) -> Feat:
    return Feat(summaries.passes_ridden(bout), _riders(bout, cast), _when(bout))


def _riders(bout: Bout, cast: Cast) -> str:
    names = summaries.rider_names(bout, cast)
    if bout.victor is None:
        return f"{names[0]} drew with {names[1]}"
    return victory(names[bout.victor], names[bout.victor.other], bout.format)


def _when(bout: Bout) -> str:
    return f"Round {bout.round.number}, {bout}"

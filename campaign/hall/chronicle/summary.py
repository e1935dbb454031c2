"""A round in brief. It holds nothing that the hall may not know, unless staff are reading."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from campaign.hall.chronicle import events, past
from campaign.hall.chronicle.events.contests import BattleEvent, BoutEvent, DuelEvent
from campaign.hall.chronicle.events.event import Event, Transfer
from campaign.models import Action, House
from campaign.rules.wording import counted, listed
from campaign.services.cast import Cast, Seat
from campaign.services.standings import Place, Standings
from jousts.models import Notice
from jousts.services.knockout_state import draws_at
from jousts.services.riders import Jouster

MAX_HEADLINES = 5
MAX_NAMED = 3


@dataclass(frozen=True)
class Headline:
    sentence: str
    # Whose shield goes beside it.
    house: House | None


@dataclass(frozen=True)
class JoustReport:
    # None for bouts that were ridden at no joust.
    notice: Notice | None
    ridden: int
    # Each with their victories, the most first.
    victors: list[tuple[Jouster, int]]
    champion: Jouster | None = None

    @property
    def headline(self) -> Headline | None:
        if self.champion and self.notice:
            sentence = f"{self.champion} is the champion of {self.notice.venue}."
            return Headline(sentence, self.champion.house)
        where = f" at {self.notice.venue}" if self.notice else ""
        if not self.victors:
            drawn = f"{counted(self.ridden, 'bout was', 'bouts were')} drawn{where}."
            return Headline(drawn, None) if self.ridden else None
        most = self.victors[0][1]
        best = [rider for rider, wins in self.victors if wins == most]
        bouts = counted(most, "bout") + (" each" if len(best) > 1 else "")
        return Headline(f"{_few(best)} won {bouts}{where}.", _house_of(best))


@dataclass(frozen=True)
class Shift:
    """What a round did to the standing of a player or a House."""

    place: Place[Any]
    change: int

    @property
    def house(self) -> House:
        who: Seat | House = self.place.who
        return who.house if isinstance(who, Seat) else who


@dataclass(frozen=True)
class Shifts:
    """The furthest first."""

    rose: list[Shift]
    fell: list[Shift]

    @classmethod
    def between(cls, before: Sequence[Place[Any]], after: Sequence[Place[Any]]) -> "Shifts":
        """A newcomer has neither risen nor fallen."""
        was = {place.who.pk: place.tokens.standing for place in before}
        known = [place for place in after if place.who.pk in was]
        shifts = [Shift(place, place.tokens.standing - was[place.who.pk]) for place in known]
        shifts.sort(key=lambda shift: -abs(shift.change))
        return cls(
            rose=[shift for shift in shifts if shift.change > 0],
            fell=[shift for shift in shifts if shift.change < 0],
        )


class RoundSummary:
    """Each part is read when it is first asked for, and from this round alone."""

    def __init__(self, cast: Cast, number: int, *, sees_all: bool = False) -> None:
        self.cast, self.campaign, self.number = cast, cast.campaign, number
        self.sees_all = sees_all
        self.sees_standings = sees_all or not cast.campaign.standings_hidden

    @cached_property
    def headlines(self) -> list[Headline]:
        """The first of each sort of news comes before the second of any."""
        # Where land changed hands by battle, that tells of the battle too.
        battles = [battle for battle in self.battles if not battle.transfers]
        sorts = [
            [Headline(transfer.sentence, transfer.house) for transfer in self.transfers],
            [joust.headline for joust in self.jousts if joust.headline],
            [Headline(battle.sentence, battle.house) for battle in battles],
            [Headline(duel.sentence, duel.house) for duel in self.duels],
            self._of_the_standings(),
        ]
        in_turn = [sort[nth] for nth in range(MAX_HEADLINES) for sort in sorts if nth < len(sort)]
        return in_turn[:MAX_HEADLINES]

    @cached_property
    def jousts(self) -> list[JoustReport]:
        notices = Notice.objects.filter(
            joust__announcement__round__in=self._round, joust__cancellation=None
        )
        latest = {row.joust_id: row for row in notices.select_related("house", "venue")}
        ridden, wins = self._results()
        champions = {pk: draw.champion for pk, draw in draws_at(latest, self.cast).items()}
        reports = [
            JoustReport(row, ridden[pk], wins[pk], champions.get(pk)) for pk, row in latest.items()
        ]
        if ridden[None]:
            reports.append(JoustReport(None, ridden[None], wins[None]))
        return sorted(reports, key=lambda report: -report.ridden)

    @cached_property
    def battles(self) -> list[BattleEvent]:
        """Only those with a verdict, which no secret order has."""
        return [event for event in self._events if isinstance(event, BattleEvent)]

    @cached_property
    def duels(self) -> list[DuelEvent]:
        return [event for event in self._events if isinstance(event, DuelEvent) and event.is_news]

    @cached_property
    def transfers(self) -> list[Transfer]:
        return [transfer for event in self._events for transfer in event.transfers]

    @cached_property
    def houses(self) -> Shifts | None:
        """None while the standings are hidden from this reader."""
        both = self._standings
        return Shifts.between(both[0].houses, both[1].houses) if both else None

    @cached_property
    def players(self) -> Shifts | None:
        both = self._standings
        return Shifts.between(both[0].players, both[1].players) if both else None

    @cached_property
    def overruled(self) -> list[Action]:
        """For staff alone, since an overruled refusal can quote a secret."""
        actions = self.campaign.actions.filter(round_number=self.number).standing()
        return list(actions.exclude(overrulings=[])) if self.sees_all else []

    @cached_property
    def _round(self) -> list[int]:
        return list(self.campaign.rounds.filter(number=self.number).values_list("pk", flat=True))

    @cached_property
    def _events(self) -> list[Event]:
        return events.in_public(self.cast, [self.number])

    @cached_property
    def _standings(self) -> list[Standings]:
        """Before the round and after it."""
        if not (self.sees_standings and self._round):
            return []
        return list(past.standings_after_each(self.cast, [self.number - 1, self.number]).values())

    def _results(self) -> tuple[Counter[int | None], dict[int | None, list[tuple[Jouster, int]]]]:
        """By joust: how many bouts were ridden to an end, and who won them."""
        ridden = Counter[int | None]()
        wins: dict[int | None, Counter[Jouster]] = defaultdict(Counter)
        for event in self._events:
            if isinstance(event, BoutEvent) and event.was_ridden:
                ridden[event.bout.joust_id] += 1
                wins[event.bout.joust_id].update(filter(None, [event.victor]))
        return ridden, defaultdict(list, {pk: won.most_common() for pk, won in wins.items()})

    def _of_the_standings(self) -> list[Headline]:
        if not self.players or not (self.players.rose or self.players.fell):
            return []
        before, after = (_leaders(standings) for standings in self._standings)
        found = []
        if len(after) == 1:
            verb = "kept" if before == after else "took"
            found.append(Headline(f"{after[0]} {verb} the lead.", after[0]))
        for shifts, verb in ((self.players.rose, "rose"), (self.players.fell, "fell")):
            furthest = [one.place.who for one in shifts if one.change == shifts[0].change]
            if 0 < len(furthest) <= MAX_NAMED:
                sentence = f"{listed(furthest)} {verb} furthest, by {abs(shifts[0].change)}."
                found.append(Headline(sentence, _house_of(furthest)))
        return found


def headlines(cast: Cast, round_number: int) -> list[Headline]:
    """For the whole hall. A round in which nothing has happened may have none."""
    return RoundSummary(cast, round_number).headlines


def _leaders(standings: Standings) -> list[House]:
    return [place.who for place in standings.houses if place.rank == 1]


def _few(riders: Sequence[Jouster]) -> str:
    if len(riders) <= MAX_NAMED:
        return listed(riders)
    named = MAX_NAMED - 1
    return listed([*riders[:named], f"{len(riders) - named} others"])


def _house_of(people: Sequence[Jouster | None]) -> House | None:
    """The first one's. An NPC has none."""
    return people[0].house if isinstance(people[0], Seat) else None

"""A round in brief. It holds nothing that the hall may not know, unless staff are reading."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import OuterRef, Subquery

from campaign.hall.chronicle import late_corrections, past, results
from campaign.models import Action, Battle, House, Order, Region, Title
from campaign.models.history import ActionQuerySet
from campaign.rules.battles import Army
from campaign.rules.kinds import Kind
from campaign.rules.wording import counted, listed
from campaign.services.cast import Cast, Seat
from campaign.services.standings import Place, Standings
from jousts.models import Bout, Notice, Rider
from jousts.rules.sides import Side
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
        if not self.victors:
            return None
        most = self.victors[0][1]
        best = [rider for rider, wins in self.victors if wins == most]
        bouts = counted(most, "bout") + (" each" if len(best) > 1 else "")
        where = f" at {self.notice.venue}" if self.notice else ""
        return Headline(f"{_few(best)} won {bouts}{where}.", _house_of(best))


@dataclass(frozen=True)
class BattleReport:
    subject: str
    attacker: House
    region: Region
    victor: Army

    @property
    def headline(self) -> Headline:
        if self.victor is Army.ATTACK:
            return Headline(f"{self.attacker} won the battle for {self.region}.", self.attacker)
        return Headline(f"{self.attacker} was driven off from {self.region}.", self.attacker)


@dataclass(frozen=True)
class Transfer:
    """A region that ended the round in other hands than it began in."""

    region: Region
    former: Seat | None
    holder: Seat | None
    # The bout or battle that last moved it, as a subject, if one did.
    cause: str
    # Words for any correction that it came from, or has met with since.
    corrected: str = ""

    @property
    def headline(self) -> Headline:
        if self.holder is None:
            return Headline(
                f"{self.former} lost {self.region}{self.corrected}.", _house_of([self.former])
            )
        former = f" from {self.former}" if self.former else ""
        return Headline(
            f"{self.region} passed{former} to {self.holder}{self.corrected}.", self.holder.house
        )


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
    """Each part is read when it is first asked for, and from this round alone.

    Bouts and battles are as last corrected. Land and standings are as the round left them.
    """

    def __init__(self, cast: Cast, number: int, *, sees_all: bool = False) -> None:
        self.cast, self.campaign, self.number = cast, cast.campaign, number
        self.sees_all = sees_all
        self.sees_standings = sees_all or not cast.campaign.standings_hidden

    @cached_property
    def headlines(self) -> list[Headline]:
        """The first of each sort of news comes before the second of any."""
        # A mistake is not news, and nor is putting it right.
        transfers = [transfer for transfer in self.transfers if not transfer.corrected]
        # Where land changed hands by battle, that tells of the battle too.
        told = {transfer.cause for transfer in transfers}
        sorts = [
            [transfer.headline for transfer in transfers],
            [joust.headline for joust in self.jousts if joust.headline],
            [battle.headline for battle in self.battles if battle.subject not in told],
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
    def battles(self) -> list[BattleReport]:
        """Only those with a verdict, which no secret order has."""
        closed = Battle.objects.filter(round__in=self._round, verdict__isnull=False).standing()
        victors = dict(closed.values_list("pk", results.battle_victor("verdict")))
        orders = Order.objects.filter(battle__in=victors).select_related("house", "region")
        latest = {order.battle_id: order for order in orders}
        return [
            BattleReport(Battle.subject_for(pk), latest[pk].house, latest[pk].region, Army(victor))
            for pk, victor in victors.items()
        ]

    @cached_property
    def transfers(self) -> list[Transfer]:
        earlier = Title.objects.filter(region=OuterRef("region"), pk__lt=OuterRef("pk"))
        titles = (
            Title.objects.filter(action__in=self._actions.exclude(kind=Kind.SETUP))
            .annotate(former=Subquery(earlier.order_by("-pk").values("holder")[:1]))
            .select_related("region", "action", "annulment")
        )
        seats, found = self.cast.seats, dict[int, Transfer]()
        late = {one.action_id for one in self._late_corrections}
        for title in titles:
            first = found.get(title.region_id)
            former = first.former if first else seats.get(title.former)
            holder = seats.get(title.holder_id or 0)
            why = results.how_corrected(
                by_correction=title.is_return or title.action_id in late,
                is_annulled=hasattr(title, "annulment"),
            )
            found[title.region_id] = Transfer(title.region, former, holder, title.action.about, why)
        return [transfer for transfer in found.values() if transfer.former != transfer.holder]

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
    def caveats(self) -> list[str]:
        return late_corrections.caveats(self._late_corrections, self.number)

    @cached_property
    def overruled(self) -> list[Action]:
        """For staff alone, since an overruled refusal can quote a secret."""
        return list(self._actions.standing().exclude(overrulings=[])) if self.sees_all else []

    @cached_property
    def _round(self) -> list[int]:
        return list(self.campaign.rounds.filter(number=self.number).values_list("pk", flat=True))

    @property
    def _actions(self) -> ActionQuerySet:
        return self.campaign.actions.filter(round_number=self.number)

    @cached_property
    def _standings(self) -> list[Standings]:
        """Before the round and after it."""
        if not (self.sees_standings and self._round):
            return []
        return list(past.standings_after_each(self.cast, [self.number - 1, self.number]).values())

    @cached_property
    def _late_corrections(self) -> list[late_corrections.LateCorrection]:
        found = late_corrections.since(self.campaign, self.number)
        return [one for one in found if self.number in (one.of_round, one.made_in)]

    def _results(self) -> tuple[Counter[int | None], dict[int | None, list[tuple[Jouster, int]]]]:
        """By joust: how many bouts were ridden to an end, and who won them."""
        riders = Rider.objects.filter(bout__in=Bout.objects.filter(round__in=self._round))
        ridden = Counter[int | None]()
        wins: dict[int | None, Counter[Jouster]] = defaultdict(Counter)
        for rider in results.ridden(riders).select_related("bout", "npc"):
            joust = rider.bout.joust_id
            ridden[joust] += rider.side == Side.CHALLENGER
            if rider.side == rider.victor:
                wins[joust][rider.npc or self.cast.seats[rider.player_id or 0]] += 1
        return ridden, defaultdict(list, {pk: won.most_common() for pk, won in wins.items()})

    def _of_the_standings(self) -> list[Headline]:
        if not self.players or not (self.players.rose or self.players.fell):
            return []
        before, after = (_leaders(standings) for standings in self._standings)
        mended = {pk for one in self._late_corrections for pk in one.purse_ids}
        found = []
        if len(after) == 1 and mended.isdisjoint(self._purses_of([*before, *after])):
            verb = "kept" if before == after else "took"
            found.append(Headline(f"{after[0]} {verb} the lead.", after[0]))
        for shifts, verb in ((self.players.rose, "rose"), (self.players.fell, "fell")):
            furthest = [one.place.who for one in shifts if one.change == shifts[0].change]
            is_earned = mended.isdisjoint(seat.purse_id for seat in furthest)
            if is_earned and 0 < len(furthest) <= MAX_NAMED:
                sentence = f"{listed(furthest)} {verb} furthest, by {abs(shifts[0].change)}."
                found.append(Headline(sentence, _house_of(furthest)))
        return found

    def _purses_of(self, houses: list[House]) -> list[int]:
        members = [seat for seat in self.cast.seats.values() if seat.house in houses]
        return [*(house.purse_id for house in houses), *(seat.purse_id for seat in members)]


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

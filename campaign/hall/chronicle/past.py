"""Standings as they were, found by replaying the ledger and the cast's comings and goings."""

from collections import defaultdict, deque
from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from typing import Any, TypeVar

from django.db.models import Max, QuerySet
from django.db.models.functions import Coalesce

from campaign.models import Allegiance, Alliance, House, LedgerLine, Membership, Subject
from campaign.rules.tokens import Tokens
from campaign.services.roll import Roll, Seat
from campaign.services.standings import Standings, holdings

Body = TypeVar("Body", House, Alliance)


def standings_by_round(roll: Roll) -> list[Standings]:
    """At the end of each round, from round 0, which is before play. The last is as things stand."""
    replay = _Replay(roll)
    return [*map(replay.before, _dawns(roll)), _now(roll)]


def standings_after(roll: Roll, round_number: int) -> Standings:
    dawns = _dawns(roll)
    return _Replay(roll).before(dawns[round_number]) if round_number < len(dawns) else _now(roll)


def _now(roll: Roll) -> Standings:
    return Standings.of(roll, holdings(roll.campaign))


def _dawns(roll: Roll) -> list[int]:
    """The action that began each round, and so ended the one before."""
    return list(roll.campaign.rounds.values_list("action", flat=True))


class _Tape:
    """Rows in the order of their actions, each given out once."""

    def __init__(self, facts: QuerySet[Any], *columns: Any) -> None:
        self.rows = deque(facts.order_by("pk").values_list("action", *columns))

    def before(self, action_id: int) -> Iterator[tuple[Any, ...]]:
        while self.rows and self.rows[0][0] < action_id:
            yield self.rows.popleft()[1:]


class _Replay:
    """It only runs forwards."""

    def __init__(self, roll: Roll) -> None:
        self.roll = roll
        campaign = roll.campaign
        self.lines = _Tape(
            LedgerLine.objects.filter(source__campaign=campaign),
            # Tokens in escrow still count as their owner's (L2).
            Coalesce("source__escrow_for", "source"),
            Coalesce("target__escrow_for", "target"),
            "renown",
            "infamy",
        )
        self.moves = _Tape(Membership.objects.filter(player__campaign=campaign), "player", "house")
        self.oaths = _Tape(
            Allegiance.objects.filter(player__campaign=campaign), "player", "alliance"
        )
        self.retirements = _retirements(roll)
        self.owned: dict[int, Tokens] = defaultdict(Tokens)
        self.house_of: dict[int, int] = {}
        self.alliance_of: dict[int, int] = {}

    def before(self, action_id: int) -> Standings:
        for source, target, renown, infamy in self.lines.before(action_id):
            self.owned[source] -= Tokens(renown, infamy)
            self.owned[target] += Tokens(renown, infamy)
        self.house_of.update(self.moves.before(action_id))
        self.alliance_of.update(self.oaths.before(action_id))
        gone = {subject for subject, when in self.retirements.items() if when < action_id}
        seats = [
            self._as_it_was(seat)
            for seat in self.roll.seats.values()
            if seat.pk in self.house_of and seat.subject not in gone
        ]
        seats.sort(key=lambda seat: seat.house.name.casefold())
        houses = self._in_play(self.roll.houses, {*self.house_of.values()}, gone)
        alliances = self._in_play(self.roll.alliances, {*self.alliance_of.values()}, gone)
        return Standings.among(seats, houses, alliances, self.owned)

    def _as_it_was(self, seat: Seat) -> Seat:
        house = self.roll.houses[self.house_of[seat.pk]]
        alliance = self.roll.alliances.get(self.alliance_of.get(seat.pk, 0))
        return replace(seat, house=house, alliance=alliance, retired=False)

    def _in_play(self, bodies: dict[int, Body], joined: set[int], gone: set[str]) -> list[Body]:
        """Those that had members or had handled tokens, even if they have retired since."""
        found = [
            copy(body)
            for pk, body in bodies.items()
            if (pk in joined or body.purse_id in self.owned) and body.subject not in gone
        ]
        for body in found:
            body.retired = False
        return found


def _retirements(roll: Roll) -> dict[str, int]:
    """Retiring leaves no fact, but is the last set-up action to list what was retired."""
    cast: list[Seat | House | Alliance] = [
        *roll.seats.values(),
        *roll.houses.values(),
        *roll.alliances.values(),
    ]
    retired = [one.subject for one in cast if one.retired]
    listings = Subject.objects.filter(name__in=retired, action__kind="setup")
    return dict.fromkeys(retired, 0) | dict(listings.values_list("name").annotate(Max("action")))

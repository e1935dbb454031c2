"""Standings as they were, found by replaying the ledger and the cast's comings and goings."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import replace
from typing import Any, TypeVar

from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet
from django.db.models.functions import Coalesce

from campaign.models import Allegiance, Alliance, Ending, House, LedgerLine, Membership, Subject
from campaign.rules.kinds import Kind
from campaign.rules.tokens import Tokens
from campaign.services.cast import Cast, Seat
from campaign.services.standings import Holdings, Standings, holdings
from campaign.services.today import Today

Body = TypeVar("Body", House, Alliance)


def standings_by_round(cast: Cast) -> list[Standings]:
    """At the end of each round, from round 0, which is before play. The last is as things stand."""
    replay = _Replay(cast)
    return [*map(replay.before, _dawns(cast)), _now(cast)]


def standings_after(cast: Cast, round_number: int) -> Standings:
    dawns = _dawns(cast)
    return _Replay(cast).before(dawns[round_number]) if round_number < len(dawns) else _now(cast)


def at_the_end(cast: Cast, purses: Mapping[int, Holdings]) -> Standings:
    """Of whoever was playing then. The purses are today's, since a correction counts (C5)."""
    ending = Ending.objects.filter(campaign=cast.campaign).latest("pk")
    return _Replay(cast).before(ending.action_id, {pk: one.owned for pk, one in purses.items()})


def _now(cast: Cast) -> Standings:
    standings = at_the_end if Today.of(cast.campaign).ended else Standings.of
    return standings(cast, holdings(cast.campaign))


def _dawns(cast: Cast) -> list[int]:
    """The action that began each round, and so ended the one before."""
    return list(cast.campaign.rounds.values_list("action", flat=True))


class _Tape:
    """Rows in the order of their actions, each given out once."""

    def __init__(self, facts: QuerySet[Any], *columns: Any) -> None:
        self.rows = deque(facts.order_by("pk").values_list("action", *columns))

    def before(self, action_id: int) -> Iterator[tuple[Any, ...]]:
        while self.rows and self.rows[0][0] < action_id:
            yield self.rows.popleft()[1:]


class _Replay:
    """It only runs forwards."""

    def __init__(self, cast: Cast) -> None:
        self.cast = cast
        campaign = cast.campaign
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
        # Retiring and restoring leave no fact, only their lines of history.
        is_retiring = Q(action__sentence__endswith=" was retired.")
        turns = Subject.objects.filter(
            is_retiring | Q(action__sentence__endswith=" was restored."),
            action__campaign=campaign,
            action__kind=Kind.SETUP,
        )
        self.comings_and_goings = _Tape(
            turns, "name", ExpressionWrapper(is_retiring, BooleanField())
        )
        self.is_out: dict[str, bool] = {}
        self.owned: dict[int, Tokens] = defaultdict(Tokens)
        self.house_of: dict[int, int] = {}
        self.alliance_of: dict[int, int] = {}

    def before(self, action_id: int, owned: Mapping[int, Tokens] | None = None) -> Standings:
        for source, target, renown, infamy in self.lines.before(action_id):
            self.owned[source] -= Tokens(renown, infamy)
            self.owned[target] += Tokens(renown, infamy)
        self.house_of.update(self.moves.before(action_id))
        self.alliance_of.update(self.oaths.before(action_id))
        self.is_out.update(self.comings_and_goings.before(action_id))
        gone = {subject for subject, is_out in self.is_out.items() if is_out}
        seats = [
            self._as_it_was(seat)
            for seat in self.cast.seats.values()
            if seat.pk in self.house_of and seat.subject not in gone
        ]
        seats.sort(key=lambda seat: seat.house.name.casefold())
        houses = self._in_play(self.cast.houses, {*self.house_of.values()}, gone)
        alliances = self._in_play(self.cast.alliances, {*self.alliance_of.values()}, gone)
        return Standings.among(seats, houses, alliances, owned or self.owned)

    def _as_it_was(self, seat: Seat) -> Seat:
        house = self.cast.houses[self.house_of[seat.pk]]
        alliance = self.cast.alliances.get(self.alliance_of.get(seat.pk, 0))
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

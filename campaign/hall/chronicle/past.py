"""Standings as they were: who was playing, in which House and alliance, and with what."""

from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache
from typing import TypeVar

from django.db.models import Min

from campaign.hall.chronicle.last_changes import Amendment, last_amendment
from campaign.hall.chronicle.past_casts import PastCast, ending, round_ends
from campaign.models import Alliance, Campaign, House, RowChange
from campaign.rules.tokens import Tokens
from campaign.services.cast import Cast, Seat
from campaign.services.standings import Holdings, Standings, earned, holdings

Body = TypeVar("Body", House, Alliance)

BODIES = [House._meta.label, Alliance._meta.label]
ROUNDS_KEPT = 32


def standings_after(cast: Cast, round_number: int) -> Standings:
    return standings_after_each(cast, [round_number])[round_number]


def standings_after_each(cast: Cast, round_numbers: Iterable[int]) -> dict[int, Standings]:
    """Round 0 is before play. The round that no Dawn has yet followed is as things stand."""
    numbers = list(round_numbers)
    ends, amendment = round_ends(cast.campaign, numbers), last_amendment(cast.campaign)
    found = {}
    for number in numbers:
        if past_cast := ends.get(number):
            owned = _owned_after(cast.campaign.pk, number, past_cast.followed_at, amendment)
            found[number] = _Then(cast, past_cast).standings(owned)
        else:
            found[number] = standings_now(cast)
    return found


@lru_cache(ROUNDS_KEPT)
def _owned_after(
    campaign_id: int, round_number: int, ended_at: datetime, amendment: Amendment | None
) -> dict[int, Tokens]:
    """The last two only key the cache: this holds until the past is next put right."""
    return earned(Campaign(pk=campaign_id), round_number)


def at_the_end(cast: Cast, purses: Mapping[int, Holdings]) -> Standings:
    """Of whoever was playing then. The purses are today's, since a correction counts (C5)."""
    past_cast = ending(cast.campaign)
    assert past_cast, "The campaign has not ended."
    return _Then(cast, past_cast).standings({pk: purse.owned for pk, purse in purses.items()})


def standings_now(cast: Cast) -> Standings:
    standings = at_the_end if ending(cast.campaign) else Standings.of
    return standings(cast, holdings(cast.campaign))


@dataclass(frozen=True)
class _Then:
    """Today's names and colours, in the places that they had then."""

    cast: Cast
    past_cast: PastCast

    def standings(self, owned: Mapping[int, Tokens]) -> Standings:
        then = self.past_cast
        seats = [
            self._as_it_was(seat)
            for seat in self.cast.seats.values()
            if seat.pk in then.house_of and seat.subject not in then.retired
        ]
        seats.sort(key=lambda seat: seat.house.name.casefold())
        absent = then.retired | self._founded_since()
        houses = _in_play(self.cast.houses, absent)
        alliances = _in_play(self.cast.alliances, absent)
        return Standings.among(seats, houses, alliances, owned)

    def _as_it_was(self, seat: Seat) -> Seat:
        house = self.cast.houses[self.past_cast.house_of[seat.pk]]
        alliance = self.cast.alliances.get(self.past_cast.alliance_of.get(seat.pk, 0))
        if house is seat.house and alliance is seat.alliance and not seat.retired:
            return seat
        return replace(seat, house=house, alliance=alliance, retired=False)

    def _founded_since(self) -> set[str]:
        """The first action about a House or an alliance added it, unless an import did."""
        bodies = [*self.cast.houses.values(), *self.cast.alliances.values()]
        found = self.cast.campaign.actions.filter(about__in=[body.subject for body in bodies])
        first = found.order_by().values_list("about").annotate(Min("pk"))
        by_hand = {subject for subject, action_id in first if action_id > self.past_cast.action_id}
        made = RowChange.objects.filter(action__gt=self.past_cast.action_id, before__isnull=True)
        rows = set(made.filter(model__in=BODIES).values_list("model", "row_id"))
        return by_hand | {body.subject for body in bodies if (body._meta.label, body.pk) in rows}


def _in_play(bodies: dict[int, Body], absent: frozenset[str]) -> list[Body]:
    """Even if they have retired since."""
    found = [copy(body) for body in bodies.values() if body.subject not in absent]
    for body in found:
        body.retired = False
    return found

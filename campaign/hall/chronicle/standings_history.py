"""The standing of each House and player, round after round."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from campaign.hall.chronicle import past, past_casts
from campaign.hall.chronicle.last_changes import Amendment, last_amendment
from campaign.models import Campaign, House
from campaign.services.cast import Cast, Seat
from campaign.services.standings import Place, Standings

ROUNDS_KEPT = 256


@dataclass(frozen=True)
class Series:
    """From before play, with None for a round that they were not in."""

    pk: int
    name: str
    house: House
    standings: list[int | None]


@dataclass(frozen=True)
class RoundFigures:
    """One round's standings by id, the leader first. They hold no names, so they can be kept."""

    houses: dict[int, int]
    players: dict[int, int]

    @classmethod
    def of(cls, standings: Standings) -> "RoundFigures":
        return cls(_by_id(standings.houses), _by_id(standings.players))

    def rank_of(self, player_id: int) -> int | None:
        own = self.players.get(player_id)
        return None if own is None else 1 + sum(other > own for other in self.players.values())


class StandingsHistory:
    def __init__(self, cast: Cast) -> None:
        self.cast = cast

    @cached_property
    def rounds(self) -> list[RoundFigures]:
        """By number, from round 0 to the present one."""
        campaign, amendment = self.cast.campaign, last_amendment(self.cast.campaign)
        ended = [_before(campaign.pk, dawn, amendment) for dawn in past_casts.dawns(campaign)]
        return [*ended, RoundFigures.of(past.standings_now(self.cast))]

    @property
    def leader_id(self) -> int | None:
        return next(iter(self.rounds[-1].players), None)

    def of_houses(self) -> list[Series]:
        found = [
            Series(pk, house.name, house, [figures.houses.get(pk) for figures in self.rounds])
            for pk, house in self.cast.houses.items()
        ]
        return [one for one in found if any(figure is not None for figure in one.standings)]

    def of_player(self, seat: Seat) -> Series:
        standings = [figures.players.get(seat.pk) for figures in self.rounds]
        return Series(seat.pk, str(seat), seat.house, standings)


@lru_cache(ROUNDS_KEPT)
def _before(campaign_id: int, dawn: past_casts.Dawn, amendment: Amendment | None) -> RoundFigures:
    """The amendment only keys the cache: this holds until the past is next put right."""
    cast = Cast(Campaign.objects.get(pk=campaign_id))
    return RoundFigures.of(past.standings_after(cast, dawn.number - 1))


def _by_id(places: Sequence[Place[Any]]) -> dict[int, int]:
    return {place.who.pk: place.tokens.standing for place in places}

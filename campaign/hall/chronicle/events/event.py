"""What every event can say of itself."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property

from django.utils.text import capfirst

from campaign.models import House, Region, Settlement
from campaign.rules.titles import Passing
from campaign.rules.tokens import Tokens
from campaign.services.cast import Cast, Seat


@dataclass(frozen=True)
class Event(ABC):
    """A result that stands, in today's names."""

    result: Settlement
    cast: Cast
    passings: list[Passing]

    # A name that {% emblem %} takes, if it has one.
    emblem = ""

    @abstractmethod
    def words(self, reader_id: int | None) -> str:
        """What happened, with no capital or full stop. A player who reads it is "you"."""

    @property
    def sentence(self) -> str:
        return self.told_to(None)

    def told_to(self, reader_id: int | None) -> str:
        words = self.words(reader_id)
        return capfirst(words if words.endswith((".", "!", "?", "”")) else f"{words}.")

    @property
    def is_news(self) -> bool:
        """False where nothing came of it, as when a duel is dropped."""
        return True

    @property
    def player_ids(self) -> list[int]:
        """Those who took part in it."""
        return self.cast.players_with(self.result.paid)

    def is_triumph_for(self, seat: Seat) -> bool:
        return self.paid_to(seat).standing > 0

    def paid_to(self, seat: Seat) -> Tokens:
        return self.result.paid.get(seat.purse_id, Tokens())

    @property
    def land_cause(self) -> str:
        """Why land changed hands, to follow a comma. Only an event that can give land has one."""
        return ""

    @cached_property
    def transfers(self) -> list["Transfer"]:
        cast = self.cast
        return [
            Transfer(
                cast.lands[grant.region_id].region,
                cast.seat(former_id),
                cast.seat(grant.holder_id),
                self,
            )
            for grant, former_id in self.passings
        ]


@dataclass(frozen=True)
class Transfer:
    """A region changing hands. Either holder may be nobody."""

    region: Region
    former: Seat | None
    holder: Seat | None
    event: Event

    @property
    def house(self) -> House | None:
        seat = self.holder or self.former
        return seat.house if seat else None

    @property
    def player_ids(self) -> list[int]:
        return [seat.pk for seat in (self.former, self.holder) if seat]

    @property
    def sentence(self) -> str:
        if self.holder is None:
            return f"{self.former} lost {self.region}, {self.event.land_cause}."
        former = f" from {self.former}" if self.former else ""
        return f"{self.region} passed{former} to {self.holder}, {self.event.land_cause}."

    def is_gain_for(self, player_id: int) -> bool:
        return self.holder is not None and self.holder.pk == player_id

    def headline_for(self, player_id: int) -> str:
        verb = "gained" if self.is_gain_for(player_id) else "lost"
        return f"You {verb} {self.region}, {self.event.land_cause}."

    def detail_for(self, player_id: int) -> str:
        if self.is_gain_for(player_id):
            return f"It was held by {self.former}." if self.former else ""
        return f"It passed to {self.holder}." if self.holder else ""


def as_read_by(someone: object, reader_id: int | None) -> object:
    return "you" if isinstance(someone, Seat) and someone.pk == reader_id else someone

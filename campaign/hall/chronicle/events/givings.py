"""Events in which something is only given: awards, gifts, prizes, hand-overs and set-up."""

from dataclasses import dataclass

from campaign.hall.chronicle.events.event import Event, as_read_by
from campaign.services import awards, gifts


@dataclass(frozen=True)
class AwardEvent(Event):
    def words(self, reader_id: int | None) -> str:
        """A reader is told only their own share, since an award is private."""
        award = awards.as_recorded(self.result, self.cast)
        return award.told("you") if reader_id else awards.told(award, self.cast)


@dataclass(frozen=True)
class GiftEvent(Event):
    @property
    def gift(self) -> gifts.Gift:
        return gifts.as_recorded(self.result, self.cast)

    def words(self, reader_id: int | None) -> str:
        gift = self.gift
        return gift.told(as_read_by(gift.giver, reader_id), as_read_by(gift.receiver, reader_id))


@dataclass(frozen=True)
class PrizeEvent(Event):
    emblem = "lance"

    def words(self, reader_id: int | None) -> str:
        champion = self.cast.seats[self.player_ids[0]]
        prize = self.paid_to(champion)
        return f"{as_read_by(champion, reader_id)} took the champion’s prize of {prize}"


@dataclass(frozen=True)
class HandOverEvent(Event):
    """Its transfer tells all that there is to tell."""

    def words(self, reader_id: int | None) -> str:
        return f"land was {self.land_cause}"

    @property
    def is_news(self) -> bool:
        return False

    @property
    def land_cause(self) -> str:
        reason = f" ({self.result.words})" if self.result.words else ""
        return f"handed over by Control{reason}"


@dataclass(frozen=True)
class SetUpEvent(HandOverEvent):
    @property
    def land_cause(self) -> str:
        return "reassigned by the roster"

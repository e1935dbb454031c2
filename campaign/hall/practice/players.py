"""An invented player, and a move that they mean to make."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from campaign.hall.live.state import CampaignState
from campaign.models import Action, Player
from campaign.services.actions import Actor
from campaign.services.cast import Seat

Deed = Callable[[Actor], Action]


@dataclass(frozen=True)
class Move:
    player: Player
    # Tells it from that player's other moves.
    name: str
    deed: Deed
    # What they are responding to, and how long they take over it.
    cue: Action
    seconds: float
    # Their phone is off until they make it.
    is_after_a_silence: bool = False


@dataclass(frozen=True)
class PracticePlayer:
    """`state` holds everyone's secrets. Decide only on what is public, or is this player's own."""

    state: CampaignState
    seat: Seat
    player: Player

    def chance(self, *about: object) -> Random:
        """The same each time it is asked, in any process, so that nobody changes their mind."""
        return Random(repr((self.state.campaign.era, self.seat.pk, self.state.today.number, about)))

    def move(self, name: str, deed: Deed, cue: Action, seconds: tuple[float, float]) -> Move:
        return Move(self.player, name, deed, cue, self.chance(name, cue.pk).uniform(*seconds))

"""What a stake would mean, shown before it is agreed."""

from collections.abc import Mapping
from dataclasses import dataclass

from campaign.models import Campaign, Purse
from campaign.rules.tokens import Tokens
from campaign.services.roll import Seat
from jousts.models import Bout
from jousts.rules.cups import CupDice, Scoring
from jousts.rules.forecast import forecast
from jousts.rules.settlement import StakedInfamy, gain
from jousts.rules.sides import Pair, Side, pair


@dataclass(frozen=True)
class Prospect:
    seat: Seat
    stake: Tokens
    now: Tokens
    if_won: Tokens
    if_lost: Tokens

    @property
    def can_pay(self) -> bool:
        return self.now.covers(self.stake)


@dataclass(frozen=True)
class Prospects:
    riders: Pair[Prospect]
    dice: int
    passes: float
    seconds: int

    @property
    def minutes(self) -> int:
        return max(1, round(self.seconds / 60))

    @classmethod
    def of(
        cls, campaign: Campaign, bout: Bout, seats: Mapping[int, Seat], stakes: Pair[Tokens]
    ) -> "Prospects":
        ruling = StakedInfamy(bout.staked_infamy)

        def prospect(side: Side) -> Prospect:
            seat = seats[bout.player_ids[side]]
            now = Purse.objects.get(pk=seat.purse_id).tokens
            won, lost = (now + gain(stakes, victor, ruling, side) for victor in (side, side.other))
            return Prospect(seat, stakes[side], now, won, lost)

        dice = CupDice(bout.cup_rulings.cup_dice).for_stakes(stakes)
        passes = forecast((dice, dice), Scoring(bout.cup_rulings.scoring)).passes
        return cls(pair(prospect), dice, passes, round(passes * campaign.seconds_per_pass))

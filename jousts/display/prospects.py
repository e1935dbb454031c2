"""What a stake would mean, shown before it is agreed."""

from dataclasses import dataclass

from campaign.models import Campaign, Purse
from campaign.rules.tokens import Tokens
from campaign.services.cast import Cast
from jousts.models import Bout
from jousts.rules.bout import Format
from jousts.rules.cups import CupDice, Scoring
from jousts.rules.forecast import forecast
from jousts.rules.sides import Pair, Side, pair
from jousts.services import stakes
from jousts.services.riders import of_bout
from jousts.services.stakes import Backers


@dataclass(frozen=True)
class Prospect:
    """One purse: a rider's, or that of the body they ride for."""

    owner: object
    stake: Tokens
    now: Tokens
    if_won: Tokens
    if_lost: Tokens

    @property
    def can_pay(self) -> bool:
        return self.now.covers(self.stake)


@dataclass(frozen=True)
class CupForecast:
    dice: int
    passes: float
    seconds: int

    @property
    def minutes(self) -> int:
        return max(1, round(self.seconds / 60))

    @classmethod
    def of(cls, campaign: Campaign, bout: Bout, tokens: Pair[Tokens]) -> "CupForecast":
        dice = CupDice(bout.cup_rulings.cup_dice).for_stakes(tokens)
        passes = forecast((dice, dice), Scoring(bout.cup_rulings.scoring)).passes
        return cls(dice, passes, round(passes * campaign.seconds_per_pass))


@dataclass(frozen=True)
class Prospects:
    """An NPC's purse is the bank, which is not shown."""

    purses: list[Prospect]
    # A tilt has odds instead, which are slow enough to need a request of their own.
    cups: CupForecast | None

    @classmethod
    def of(cls, cast: Cast, bout: Bout, tokens: Pair[Tokens]) -> "Prospects":
        riders = of_bout(bout, cast)
        backers = pair(lambda side: Backers.of(riders[side], bout.backing[side]))
        staked = pair(lambda side: backers[side].stake(side, tokens[side]))
        if_won_by = pair(lambda victor: stakes.payouts(bout, staked, victor))
        purses = []
        for side in (side for side in Side if bout.rider_ids[side]):
            for owner in dict.fromkeys([backers[side].payer, backers[side].rides_for]):
                now = Purse.objects.get(pk=owner.purse_id).tokens
                won, lost = (now + if_won_by[s][owner.purse_id] for s in (side, side.other))
                stake = tokens[side] if owner == backers[side].payer else Tokens()
                purses.append(Prospect(owner, stake, now, won, lost))
        has_cups = bout.format == Format.CUPS
        return cls(purses, CupForecast.of(cast.campaign, bout, tokens) if has_cups else None)

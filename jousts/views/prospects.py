"""What a stake would mean, shown before it is agreed."""

from dataclasses import dataclass

from campaign.models import Purse
from campaign.rules.tokens import Tokens
from campaign.services.roll import Roll
from jousts.models import Bout
from jousts.rules.cups import CupDice, Scoring
from jousts.rules.forecast import forecast
from jousts.rules.sides import Pair, Side, pair
from jousts.services import stakes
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
class Prospects:
    purses: list[Prospect]
    dice: int
    passes: float
    seconds: int

    @property
    def minutes(self) -> int:
        return max(1, round(self.seconds / 60))

    @classmethod
    def of(cls, roll: Roll, bout: Bout, tokens: Pair[Tokens]) -> "Prospects":
        seats = roll.only(bout.player_ids)
        backers = pair(lambda side: Backers.of(seats[bout.player_ids[side]], bout.backing[side]))
        staked = pair(lambda side: backers[side].stake(side, tokens[side]))
        if_won_by = pair(lambda victor: stakes.payouts(bout, staked, victor))
        purses = []
        for side in Side:
            for owner in dict.fromkeys([backers[side].payer, backers[side].rides_for]):
                now = Purse.objects.get(pk=owner.purse_id).tokens
                won, lost = (now + if_won_by[s][owner.purse_id] for s in (side, side.other))
                stake = tokens[side] if owner == backers[side].payer else Tokens()
                purses.append(Prospect(owner, stake, now, won, lost))
        dice = CupDice(bout.cup_rulings.cup_dice).for_stakes(tokens)
        passes = forecast((dice, dice), Scoring(bout.cup_rulings.scoring)).passes
        return cls(purses, dice, passes, round(passes * roll.campaign.seconds_per_pass))

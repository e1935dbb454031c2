"""What a stake would mean, shown before it is agreed."""

from dataclasses import dataclass

from campaign.models import Campaign, Purse
from campaign.rules.tokens import Tokens
from campaign.services import ledger
from campaign.services.cast import Cast
from jousts.display.pace import CupForecast
from jousts.models import Bout, Rulings
from jousts.rules.bout import Format
from jousts.rules.settlement import StakedInfamy, gain, own_part, winnings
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
    def winnings(self) -> Tokens:
        return self.if_won - self.now

    @property
    def losses(self) -> Tokens:
        return self.if_lost - self.now

    @property
    def can_pay(self) -> bool:
        return self.now.covers(self.stake)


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
        bank = ledger.bank(cast.campaign)
        if_won_by = pair(lambda victor: stakes.payouts(bout, staked, victor, bank))
        purses = []
        for side in (side for side in Side if bout.rider_ids[side]):
            for owner in dict.fromkeys([backers[side].payer, backers[side].rides_for]):
                now = Purse.objects.get(pk=owner.purse_id).tokens
                won, lost = (now + if_won_by[s][owner.purse_id] for s in (side, side.other))
                pays = owner == backers[side].payer
                stake = own_part(tokens[side], bout.infamy_rule) if pays else Tokens()
                purses.append(Prospect(owner, stake, now, won, lost))
        match Format(bout.format):
            case Format.CUPS:
                return cls(purses, CupForecast.of(cast.campaign, bout.cup_rulings.rules, tokens))
            case Format.TILT:
                return cls(purses, None)


@dataclass(frozen=True)
class OwnProspects:
    """What a rider's phone shows of a wager: their own purse, and nobody else's."""

    purse: Prospect
    # The House or alliance that they ride for, if any, and what it would win.
    backer: str
    backers_winnings: Tokens
    # The infamy that a win would leave the other rider with.
    shames_them_by: int
    cups: CupForecast | None

    @classmethod
    def of(
        cls,
        campaign: Campaign,
        rulings: Rulings,
        format_: str,
        side: Side,
        tokens: Pair[Tokens],
        now: Tokens,
        backer: str = "",
    ) -> "OwnProspects":
        rule = rulings.infamy_rule
        won, lost = (now + gain(side, tokens, victor, rule) for victor in (side, side.other))
        given_up = winnings(side, tokens, rule) if backer else Tokens()
        is_cups = format_ == Format.CUPS
        return cls(
            Prospect("You", own_part(tokens[side], rule), now, won - given_up, lost),
            backer,
            given_up,
            shames_them_by=gain(side.other, tokens, side, rule).gains.infamy,
            cups=CupForecast.of(campaign, rulings.cup_rules, tokens) if is_cups else None,
        )


EXAMPLE_PURSE = Tokens(3, 3)
EXAMPLE_STAKES = (Tokens(3), Tokens(1, 2))


def worked_example(rule: StakedInfamy) -> dict[Side, Pair[Tokens]]:
    """For each victor, what both riders end on."""

    def purses(victor: Side) -> Pair[Tokens]:
        return pair(lambda side: EXAMPLE_PURSE + gain(side, EXAMPLE_STAKES, victor, rule))

    return {victor: purses(victor) for victor in Side}

"""Things that happen in a game. Each can be recorded as it happens, entered late, or put right."""

from dataclasses import dataclass, replace

from campaign.models import Battle, Player, Region
from campaign.rules.battles import Army
from campaign.rules.tokens import Tokens
from campaign.services import awards, gifts, hand_overs
from campaign.services.battlefield import orders, verdicts
from campaign.services.battlefield.orders import Plan
from campaign.services.battlefield.spoils import Spoils
from jousts.models import Duel
from jousts.rules.bout import Outcome, State
from jousts.rules.bracket import FINAL
from jousts.rules.duel import DuelReport, DuelState
from jousts.rules.sides import Side
from jousts.services import bouts, duels, knockouts, slips, wagers
from jousts.services.knockouts import Conditions
from jousts.services.slips import Slip
from jousts.services.stakes import Pledge
from tests.jousts.knockout import Knockout


class Deed:
    """`record` and `enter_late` return the action. `terms` is what putting it right takes."""

    # What putting it right takes, if it never happened.
    nothing = None

    def gives(self):
        """Regions, with their new holders."""
        return {}

    def relies_on(self):
        """Regions, with whoever must be on record as holding them for it to be played live."""
        return {}

    def prepare(self, game):
        """Whatever comes before its result, and is recorded even when the result is not."""

    def record(self, game):
        return self.enter_late(game, game.today.round)


@dataclass(frozen=True)
class Ride(Deed):
    terms: Slip

    @classmethod
    def any(cls, chance, people, holders):
        riders = tuple(chance.sample(people, 2))
        if chance.random() < 0.15:
            offer = Pledge(Tokens(1)), Pledge(Tokens())
            side, shame = chance.choice(list(Side)), chance.randint(0, 2)
            return cls(Slip(riders, offer, State.DEMURRED, side, shame=shame))
        stake = chance.randint(1, 3)
        pledges = Pledge(Tokens(stake)), Pledge(Tokens(stake - 1, 1))
        side = chance.choice([*Side, *Side, None])
        return cls(Slip(riders, pledges, State.DRAWN if side is None else State.WON, side))

    @classmethod
    def for_land(cls, chance, people, holders):
        region = chance.choice(list(holders))
        rider = chance.choice([one for one in people if one != holders[region]])
        pledges = Pledge(Tokens(2)), Pledge(Tokens(), region)
        victor = chance.choice([Side.CHALLENGER, Side.CHALLENGER, Side.CHALLENGED])
        return cls(Slip((rider, holders[region]), pledges, State.WON, victor))

    def miswritten(self, chance, people):
        slip = self.terms
        if slip.state is State.DEMURRED:
            return Ride(replace(slip, side=chance.choice(list(Side)), shame=slip.shame + 1))
        if chance.random() < 0.4:
            more = [one if one.region else Pledge(one.tokens + Tokens(1)) for one in slip.pledges]
            return Ride(replace(slip, pledges=tuple(more)))
        side = Side.CHALLENGED if slip.side is Side.CHALLENGER else Side.CHALLENGER
        return Ride(replace(slip, state=State.WON, side=side))

    def gives(self):
        region = self.terms.pledges[1].region
        return {region: self.terms.riders[0]} if region and self.terms.victor == 0 else {}

    def relies_on(self):
        region = self.terms.pledges[1].region
        return {region: self.terms.riders[1]} if region else {}

    def record(self, game):
        slip, control = self.terms, game.control
        if self.relies_on():
            bout = game.bout(wagers.on_terms(control, slip.riders, slip.pledges, "", 2))
            return bouts.call(control, bout, slip.victor)
        bout = game.challenge(slip.pledges[0].tokens.renown, *slip.riders)
        if slip.state is State.DEMURRED:
            return wagers.demur(control, bout, slip.side, slip.shame)
        wagers.answer(control, bout, slip.pledges[1].tokens)
        wagers.ride(control, bout)
        return bouts.call(control, bout, slip.victor)

    def enter_late(self, game, round_):
        return slips.enter_late(game.control, round_, self.terms)


@dataclass(frozen=True)
class Attack(Deed):
    region: Region
    attacker: Player
    defender: Player
    victor: Army
    taker: Player
    renown: int

    @classmethod
    def any(cls, chance, people, holders):
        region = chance.choice(list(holders))
        attacker = chance.choice([one for one in people if one != holders[region]])
        victor = chance.choice([Army.ATTACK, Army.ATTACK, Army.DEFENCE])
        return cls(region, attacker, holders[region], victor, attacker, chance.randint(0, 2))

    def miswritten(self, chance, people):
        if self.victor is Army.ATTACK and chance.random() < 0.4:
            others = [one for one in people if one not in (self.taker, self.defender)]
            return replace(self, taker=chance.choice(others))
        return replace(self, victor=Army(1 - self.victor), renown=self.renown + 1)

    @property
    def terms(self):
        if self.victor is Army.ATTACK:
            return Spoils(self.victor, self.taker.pk, {self.attacker.pk: self.renown})
        renown = {self.defender.pk: self.renown}
        return Spoils(self.victor, self.defender.pk, renown, leaves_the_land=True)

    def gives(self):
        return {self.region: self.taker} if self.victor is Army.ATTACK else {}

    def relies_on(self):
        return {self.region: self.defender}

    def plan(self, game):
        return Plan(self.region, game.seat(self.attacker).house)

    def record(self, game):
        order = orders.order(game.control, self.plan(game), [self.attacker])
        return verdicts.close(game.control, Battle.objects.get(pk=order.about_id), self.terms)

    def enter_late(self, game, round_):
        armies = [self.attacker], [self.defender]
        return verdicts.enter_late(game.control, round_, self.plan(game), armies, self.terms)


@dataclass(frozen=True)
class Treaty(Deed):
    terms: hand_overs.Cession

    @classmethod
    def any(cls, chance, people, holders):
        region = chance.choice(list(holders))
        heir = chance.choice([one for one in people if one != holders[region]])
        return cls(hand_overs.Cession(region, heir, "A treaty", chance.random() < 0.5))

    def miswritten(self, chance, people):
        heir = chance.choice([one for one in people if one != self.terms.holder])
        return Treaty(replace(self.terms, holder=heir, words="A pact"))

    def gives(self):
        return {self.terms.region: self.terms.holder}

    def enter_late(self, game, round_):
        return hand_overs.hand_over(game.control, self.terms, round_.number)


@dataclass(frozen=True)
class Reward(Deed):
    owners: list[Player]
    tokens: Tokens

    @classmethod
    def any(cls, chance, people, holders):
        return cls(chance.sample(people, 2), Tokens(chance.randint(1, 4), chance.randint(0, 1)))

    def miswritten(self, chance, people):
        stranger = chance.choice([one for one in people if one not in self.owners])
        return Reward([*self.owners, stranger], self.tokens + Tokens(chance.choice([0, 10])))

    @property
    def terms(self):
        return awards.Award([one.purse_id for one in self.owners], self.tokens, "A feast")

    def enter_late(self, game, round_):
        return awards.award(game.control, self.owners, self.tokens, "A feast", round_.number)


@dataclass(frozen=True)
class Present(Deed):
    terms: gifts.Gift

    @classmethod
    def any(cls, chance, people, holders):
        return cls(gifts.Gift(*chance.sample(people, 2), Tokens(chance.randint(1, 3)), "Yours"))

    def miswritten(self, chance, people):
        gift = self.terms
        return Present(replace(gift, giver=gift.receiver, receiver=gift.giver))

    def enter_late(self, game, round_):
        gift = self.terms
        return gifts.give(
            game.control, gift.giver, gift.receiver, gift.tokens, gift.words, round_.number
        )


@dataclass(frozen=True)
class Quarrel(Deed):
    duellists: list[Player]
    terms: DuelReport

    # Made void, it would only be due again.
    nothing = DuelReport(DuelState.DROPPED)

    @classmethod
    def any(cls, chance, people, holders):
        tokens = Tokens(chance.randint(0, 2), chance.randint(0, 1))
        report = DuelReport(
            DuelState.FOUGHT, chance.choice(list(Side)), tokens, bool(tokens.renown)
        )
        return cls(chance.sample(people, 2), report)

    def miswritten(self, chance, people):
        wrong = replace(self.terms, winner=self.terms.winner.other)
        refused = DuelReport(DuelState.REFUSED, tokens=Tokens(infamy=2))
        return replace(self, terms=chance.choice([wrong, refused]))

    def enter_late(self, game, round_):
        duel = Duel.objects.get(pk=duels.call_between(game.control, *self.duellists).about_id)
        return duels.record(game.control, duel, self.terms, round_number=round_.number)


@dataclass(frozen=True)
class Final(Deed):
    """Of a knock-out of two, for a prize."""

    riders: list[Player]
    victor: Side
    is_walkover: bool

    @classmethod
    def any(cls, chance, people, holders):
        return cls(chance.sample(people, 2), chance.choice(list(Side)), chance.random() < 0.5)

    def miswritten(self, chance, people):
        return replace(self, victor=self.victor.other)

    @property
    def terms(self):
        pledges, words = (Pledge(Tokens(1)), Pledge(Tokens(1))), "The final of the knock-out"
        slip = Slip(tuple(self.riders), pledges, State.WON, self.victor, words)
        return Outcome(self.victor) if self.is_walkover else slip

    def lists(self, game, round_):
        return Knockout(game, game.jousts[round_.number])

    def prepare(self, game):
        self.lists(game, game.today.round).draw(Conditions(stake=1, prize=4), self.riders)

    def record(self, game):
        if self.is_walkover:
            return super().record(game)
        bout = self.lists(game, game.today.round).open(FINAL)
        return bouts.call(game.control, bout, self.victor)

    def enter_late(self, game, round_):
        waiting = self.lists(game, round_).state.queued[FINAL]
        if self.is_walkover:
            return knockouts.give_walkover(game.control, waiting, Outcome(self.victor))
        return slips.enter_late(game.control, round_, self.terms, waiting)

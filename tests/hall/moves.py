"""Moves for random play. Their arguments are plausible, and often still illegal."""

from dataclasses import replace

from campaign.hall import phases
from campaign.rules.banners import Custody
from campaign.rules.battles import Army
from campaign.rules.tokens import Tokens
from campaign.services import awards, cast_changes, clock, history
from campaign.services.battlefield import banners, battles, orders
from jousts.models import Bout, Joust
from jousts.rules.backing import Backing
from jousts.rules.bout import State
from jousts.rules.cups import Claim
from jousts.rules.sides import Side
from jousts.rules.tilt.manoeuvre import Manoeuvre
from jousts.services import bouts, corrections, cups, duels, hosting, replies, sheets, tilts, wagers
from jousts.services.cup_state import cups_of
from jousts.services.stakes import Pledge
from jousts.services.tilt_state import tilt_of
from tests.jousts.tilt.cast import A, B

FORMATS = ["cups", "tilt"]


class Draw:
    """Raises IndexError when the game has nothing of the kind asked for."""

    def __init__(self, game, chance):
        self.game, self.campaign, self.chance = game, game.campaign, chance

    def one(self, rows):
        return self.chance.choice(list(rows))

    def mostly(self, likely, possible):
        likely = list(likely)
        return self.one(likely if likely and self.chance.random() < 0.85 else possible)

    def number(self, most=2):
        return self.chance.randint(0, most)

    def tokens(self):
        return Tokens(self.number(), self.one([0, 0, 1, 2]))

    def side(self):
        return self.one(Side)

    def player(self):
        return self.one(self.campaign.players.all())

    def round(self):
        return self.one(self.campaign.rounds.all())

    def region(self):
        return self.one(self.campaign.regions.all())

    def jouster(self):
        players = self.campaign.players.all()
        return self.mostly(players.filter(pk__in=self.game.round_jousts.joust_of), players)

    def joust(self):
        return self.mostly(
            self.game.round_jousts.jousts, Joust.objects.filter(campaign=self.campaign)
        )

    def bout(self, **likely):
        every = Bout.objects.filter(round__campaign=self.campaign)
        return self.mostly(every.filter(**likely).distinct(), every)

    def wagering(self):
        return self.bout(results=None, stakes=None)

    def riding(self):
        return self.bout(results=None, stakes__isnull=False)

    def finished(self):
        return self.bout(results__isnull=False)

    def terms(self):
        host = self.player()
        house = self.game.seat(host).house
        venue = self.mostly(house.region_set.all(), self.campaign.regions.all())
        return self.game.terms(house=house, venue=venue, hosts=[host], format=self.one(FORMATS))

    def slip(self):
        return corrections.Slip(
            (Pledge(Tokens(2)), Pledge(self.one([Tokens(2), Tokens(1, 1)]))), State.WON, self.side()
        )

    def claim(self):
        bout = self.riding()
        state = cups_of(bout)
        return bout, self.side(), state.number if state else 1, Claim(self.number(), 1)

    def tilting(self):
        return self.one(b for b in self.game.round_jousts.bouts if b.state == "open" and tilt_of(b))

    def manoeuvre(self):
        bout = self.tilting()
        return bout, self.side(), tilt_of(bout).current.number, self.one(Manoeuvre)

    def pledges(self):
        riders = self.jouster(), self.jouster()
        lands = self.game.battlefield.cast.lands.values()
        held = [self.one(n.region for n in lands if n.holder_id == rider.pk) for rider in riders]
        return riders, [Pledge(Tokens(), region, self.one(Backing)) for region in held], "", 1

    def banner(self):
        return self.one(self.campaign.banners.all())

    def loan(self):
        banners = self.game.battlefield.banners.values()
        found = self.mostly(
            (b for b in banners if b.owner.pk in self.game.round_jousts.joust_of), banners
        )
        lender = self.campaign.players.get(pk=found.owner.pk)
        return lender, [found.banner], self.player(), self.one([Custody.LENT, Custody.MINDED])

    def recall(self):
        found = self.one(b for b in self.game.battlefield.banners.values() if b.carrier != b.owner)
        return self.campaign.players.get(pk=found.owner.pk), found.banner

    def fight(self):
        return self.one(fight for fight in self.game.battlefield.fights.values() if fight.is_open)

    def fighter(self):
        fight = self.fight()
        return fight.battle, self.campaign.players.get(pk=self.one(fight.fighters))

    def committed(self):
        battle = self.fight().battle
        return battle, self.one(battle.committed).banner

    def recent(self):
        return self.one(self.campaign.actions.reverse()[:10])


def advance(control, leaving):
    return phases.advance(control, leaving, confirmed=True)


def roll_out(control, bout, chance):
    return tilts.roll(control, bout, whole_pass=True, chance=chance)


# Each service, how often to try it, and its arguments.
MOVES = {
    advance: (3, lambda d: (d.game.today.phase and d.game.today.phase.pk,)),
    history.undo: (6, lambda d: (d.recent(),)),
    clock.extend: (1, lambda d: (1,)),
    awards.award: (1, lambda d: ([d.player(), d.game.ashgrove], d.tokens(), "A feast")),
    awards.remove: (1, lambda d: ([d.player()], d.tokens(), "A fine")),
    awards.give: (2, lambda d: (d.player(), d.player(), d.tokens())),
    cast_changes.ally: (1, lambda d: (d.player(), d.one([None, d.game.pact]))),
    cast_changes.hold: (1, lambda d: (d.player(), "captive")),
    cast_changes.release: (2, lambda d: (d.player(),)),
    cast_changes.hand_over: (1, lambda d: (d.region(), d.player())),
    hosting.announce: (3, lambda d: (d.terms(),)),
    hosting.amend: (1, lambda d: (d.joust(), d.terms())),
    hosting.cancel: (1, lambda d: (d.joust(),)),
    replies.attend: (4, lambda d: (d.joust(), [d.player()])),
    replies.decline: (2, lambda d: (d.joust(), [d.jouster()])),
    wagers.challenge: (6, lambda d: (d.jouster(), d.jouster(), d.number())),
    wagers.answer: (8, lambda d: (d.wagering(), d.tokens())),
    wagers.raise_to: (2, lambda d: (d.wagering(), d.number(3))),
    wagers.ride: (3, lambda d: (d.wagering(),)),
    wagers.demur: (1, lambda d: (d.wagering(), d.side(), d.number())),
    cups.seal: (6, lambda d: d.claim()),
    cups.lift: (3, lambda d: (d.riding(), (d.number(), d.number()))),
    cups.award_pass: (5, lambda d: (d.riding(), d.side())),
    cups.set_dice: (1, lambda d: (d.riding(), (d.number(), d.number()))),
    tilts.seal: (14, lambda d: d.manoeuvre()),
    tilts.enter_roll: (3, lambda d: (d.tilting(), str(5 + d.number(15)))),
    roll_out: (7, lambda d: (d.tilting(), d.chance)),
    bouts.call: (1, lambda d: (d.riding(), d.one([*Side, None]))),
    bouts.abandon: (1, lambda d: (d.riding(),)),
    corrections.enter_late: (1, lambda d: (d.round(), (d.player(), d.player()), d.slip())),
    corrections.correct: (1, lambda d: (d.finished(), d.slip(), "Misheard")),
    wagers.on_terms: (2, lambda d: d.pledges()),
    wagers.ride_for: (1, lambda d: (d.wagering(), d.side(), d.one(Backing))),
    duels.call: (1, lambda d: (d.bout(results__state="demurred"),)),
    banners.grant: (1, lambda d: (d.player(), "Free Lances")),
    banners.stand_down: (1, lambda d: (d.banner(),)),
    banners.entrust: (5, lambda d: d.loan()),
    banners.recall: (1, lambda d: d.recall()),
    orders.order: (5, lambda d: (d.region(), d.game.ashgrove, [], [d.banner()])),
    orders.amend: (1, lambda d: (d.fight().battle, d.region(), d.game.corvane)),
    orders.withdraw: (1, lambda d: (d.fight().battle,)),
    orders.join: (8, lambda d: (d.fight().battle, d.one(Army), [], [d.banner()])),
    orders.take_off: (2, lambda d: d.fighter()),
    orders.take_out: (1, lambda d: d.committed()),
    battles.mark_present: (6, lambda d: d.fighter()),
    battles.allow_bonus: (1, lambda d: d.fighter()),
    battles.close: (2, lambda d: (d.fight().battle, d.one(Army), {d.player(): 1}, d.player())),
    corrections.void: (1, lambda d: (d.finished(), "Loaded dice")),
}


def services():
    return list(MOVES)


def begin(game, format_):
    """At High Noon with a joust of that format, or at Dawn with none."""
    for player in game.campaign.players.all():
        sheets.write(game.control, player, A if player.pk % 2 else B)
    game.to_the_lists(format=format_) if format_ else game.advance()


def pick(game, chance):
    """An actor, a service and its arguments."""
    while True:
        [service] = chance.choices(services(), [weight for weight, _ in MOVES.values()])
        try:
            arguments = MOVES[service][1](Draw(game, chance))
        except IndexError:
            continue
        return game.control, service, arguments


def waiving(actor, objection):
    return replace(actor, waivers={**actor.waivers, objection.code: "Control's ruling"})

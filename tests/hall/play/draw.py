"""Arguments for random play. They are plausible, and often still illegal."""

from dataclasses import replace

from campaign.models import Account, Battle, Bulletin, Dispatch, Role
from campaign.rules.announcements import Audience
from campaign.rules.banners import Custody
from campaign.rules.battles import Army
from campaign.rules.results import Cause
from campaign.rules.tokens import Tokens
from campaign.services.awards import Award
from campaign.services.battlefield.orders import Plan
from campaign.services.battlefield.spoils import Spoils
from campaign.services.gifts import Gift
from campaign.services.hand_overs import Cession
from jousts.models import Appeal, Bout, Challenge, Duel, Joust
from jousts.rules.backing import FROM_OWN_PURSE, Backing
from jousts.rules.bout import Outcome, State
from jousts.rules.cups import Claim
from jousts.rules.duel import DuelReport, DuelState
from jousts.rules.sides import Side
from jousts.rules.tilt.manoeuvre import Manoeuvre
from jousts.services import summaries
from jousts.services.cup_state import cups_of
from jousts.services.knockouts import Conditions
from jousts.services.slips import Slip
from jousts.services.stakes import Pledge
from jousts.services.tilt_state import tilt_of
from tests.hall.roster.sheets import grid
from tests.jousts import at_the_table

FORMATS = ["cups", "tilt"]
NAMES = ["Dunn", "Crow’s Rest", "Maud", "Tarn", "Yew"]


class Keywords(dict):
    """A move's last argument, where its service takes some by name."""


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

    def name(self):
        return self.one(NAMES)

    def house(self):
        return self.one(self.campaign.houses.all())

    def home(self):
        return self.one([None, *self.campaign.houses.all()])

    def named(self, *, retired):
        kinds = self.campaign.players, self.campaign.houses, self.campaign.regions
        return self.one(self.one([*kinds, self.campaign.alliances]).filter(retired=retired))

    def npc(self):
        return self.one(self.campaign.npcs.all())

    def roster(self):
        return grid(f"House,Character,Region\n{self.house()},{self.name()},{self.name()}")

    def player(self):
        return self.one(self.campaign.players.all())

    def phase(self):
        return self.game.today.phase and self.game.today.phase.pk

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

    def duel(self):
        return self.one(Duel.objects.filter(round__campaign=self.campaign))

    def report(self):
        state = self.one(DuelState)
        winner = self.side() if state is DuelState.FOUGHT else Side.CHALLENGER
        return DuelReport(state, winner, self.tokens(), self.coin())

    def when(self):
        """Mostly now, and sometimes in a round that may have ended."""
        return self.one([None, None, 1])

    def award(self):
        return Award([self.player().purse_id], Tokens(1 + self.number(), -self.number(1)), "A song")

    def gift(self):
        return Gift(self.game.seat(self.player()), self.game.seat(self.player()), self.tokens())

    def cession(self):
        return Cession(self.region(), self.player(), "A treaty", self.coin())

    def correction(self, cause, right):
        """A result, what it should have been or None to make it void, and a reason."""
        every = self.campaign.settlements.filter(cause=cause)
        return self.mostly(every.standing(), every), self.one([right(), right(), None]), "Misheard"

    def bout_correction(self):
        result, slip, reason = self.correction(Cause.BOUT, self.slip)
        same = tuple(rider.player or rider.npc for rider in result.bouts.get().riders.all())
        return result, slip and replace(slip, riders=self.one([same, same, slip.riders])), reason

    def terms(self):
        host = self.player()
        house = self.game.seat(host).house
        venue = self.mostly(house.region_set.all(), self.campaign.regions.all())
        return self.game.terms(house=house, venue=venue, hosts=[host], format=self.one(FORMATS))

    def slip(self):
        for_tokens = Pledge(Tokens(2)), Pledge(self.one([Tokens(2), Tokens(1, 1)]))
        for_land = Pledge(Tokens(), self.game.millford), Pledge(Tokens(), self.game.saltmarsh)
        state = self.one([State.WON, State.WON, State.DEMURRED])
        return Slip(
            (self.player(), self.player()), self.one([for_tokens, for_land]), state, self.side()
        )

    def coin(self):
        return self.one([True, False])

    def plan(self):
        objectives = self.one([[], [f"Capture {self.player()}"]])
        base = self.one([None, self.region()])
        return Plan(self.region(), self.house(), base=base, objectives=objectives)

    def backing(self):
        return self.mostly(FROM_OWN_PURSE, Backing)

    def after_a_verdict(self, offered):
        battlefield = self.game.battlefield
        fight = self.one(fight for fight in battlefield.fights.values() if not fight.is_open)
        seat = self.mostly(offered(battlefield, fight), battlefield.cast.playing)
        return fight.battle, self.campaign.players.get(pk=seat.pk)

    def spoils(self):
        renown = {self.player().pk: self.number()}
        return Spoils(self.one(Army), self.player().pk, renown, met=self.one([[], [0]]))

    def some_fighters(self):
        battle, player = self.fighter()
        return battle, [player]

    def dispatch(self):
        return self.one(Dispatch.objects.filter(round__campaign=self.campaign))

    def addressee(self):
        return self.one([Audience.HALL, Audience.CONTROL, self.house(), self.player()])

    def bulletin(self):
        return self.one(Bulletin.objects.filter(campaign=self.campaign))

    def claim(self):
        bout = self.riding()
        state = cups_of(bout)
        return bout, self.side(), state.number if state else 1, Claim(self.number(), 1)

    def count(self):
        bout, side, number, _ = self.claim()
        return bout, side, number, self.number(1)

    def last_pass(self):
        bout = self.riding()
        return bout, self.side(), summaries.passes_ridden(bout)

    def appeal(self):
        every = Appeal.objects.filter(bout__round__campaign=self.campaign)
        return self.mostly(every.filter(answer=None), every)

    def challenge(self, **likely):
        every = Challenge.objects.filter(joust__campaign=self.campaign)
        likely = likely or {"endings": None, "places": None}
        return self.mostly(every.filter(**likely).distinct(), every)

    def counter(self):
        challenge = self.challenge()
        return challenge, challenge.wager.counter or self.tokens()

    def queued(self):
        return self.challenge(endings=None, places__isnull=False)

    def field(self):
        joust = self.joust()
        riders = [
            *self.campaign.players.filter(pk__in=joust.jouster_ids),
            *self.campaign.npcs.all(),
        ]
        return joust, self.chance.sample(riders, min(len(riders), 2 + self.number(4)))

    def walkover(self):
        return Outcome(self.one([*Side, None]))

    def conditions(self):
        return Conditions(self.number(1), self.number(), 1)

    def declined(self):
        return self.challenge(endings__fate="declined")

    def tilting(self):
        return self.one(b for b in self.game.round_jousts.bouts if b.state == "open" and tilt_of(b))

    def at_a_pass(self, outcome):
        bout = self.riding()
        return bout, outcome, at_the_table.next_pass(bout)

    def at_a_roll(self, *entered, **options):
        bout = self.tilting()
        return bout, *entered, Keywords(step=at_the_table.next_step(bout), **options)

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
        jousters = self.game.round_jousts.joust_of
        found = self.mostly((b for b in banners if b.owner.pk in jousters), banners)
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

    def referee(self):
        account, _ = Account.objects.get_or_create(name="Rae")
        account.roles.get_or_create(campaign=self.game.campaign, role=Role.REFEREE)
        return account

    def posting(self):
        contests = [*self.game.round_jousts.jousts, *Battle.objects.all()]
        return self.referee(), self.one(contests).subject

    def recent(self):
        return self.one(self.campaign.actions.reverse()[:10])

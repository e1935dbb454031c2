"""The standing cast, and short ways to bring a game to the moment that a test is about."""

from contextlib import contextmanager
from dataclasses import replace

import pytest
from django.db import connection, transaction

from campaign.hall import phases
from campaign.hall.putting_right.remedies import REMEDIES
from campaign.models import Action, Battle, Purse, Settlement
from campaign.rules.banners import Custody
from campaign.rules.refusal import Objection
from campaign.rules.results import Cause
from campaign.rules.tokens import Tokens
from campaign.services import hand_overs, settings, setup
from campaign.services.actions import Actor
from campaign.services.battlefield import banners, orders, verdicts
from campaign.services.battlefield.orders import Plan
from campaign.services.battlefield.spoils import Spoils
from campaign.services.battlefield.state import Battlefield
from campaign.services.cast import Cast
from campaign.services.history import fact_models
from campaign.services.today import Today
from jousts.models import Bout, Challenge, Joust, Rulings
from jousts.rules.bout import State
from jousts.rules.cups import Claim
from jousts.rules.duel import DuelReport, DuelState
from jousts.rules.sides import Side
from jousts.services import (
    bouts,
    challenges,
    cups,
    duels,
    hosting,
    replies,
    scorekeeping,
    slips,
    wagers,
)
from jousts.services.cup_state import cups_of
from jousts.services.proclamations import Terms
from jousts.services.round_jousts import RoundJousts
from jousts.services.slips import Slip
from jousts.services.stakes import Pledge
from tests.taps import device_of

# House: its alliance, and each of its players with the region they hold.
CAST = {
    "Ashgrove": ("Northern League", {"Maud": "Millford", "Jérôme": "Fen", "Piers": "Crow's Rest"}),
    "Brackwater": ("River Pact", {"Søren": "Saltmarsh", "Yelena": "Eel Weir"}),
    "Corvane": ("Northern League", {"Osric": "Oakmoor", "Wren": "Rookwick"}),
}


def create_campaign(name, account=None):
    campaign = setup.create_campaign(name, account)
    control = setup.control(campaign, account)
    for alliance in ("Northern League", "River Pact"):
        setup.add_alliance(control, alliance)
    for house_name, (alliance_name, holders) in CAST.items():
        house = campaign.houses.get(pk=setup.add_house(control, house_name).about_id)
        alliance = campaign.alliances.get(name=alliance_name)
        for character, region in holders.items():
            seated = setup.add_player(control, character, house, "Someone", alliance)
            setup.add_region(control, region, house, campaign.players.get(pk=seated.about_id))
    campaign.refresh_from_db()
    return campaign


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def paper(pledges, state, side=None, words="", shame=0):
    """A bout's slip, less its riders, which Game.put_right and Game.enter_late fill in."""
    return Slip(None, pledges, state, side, words, shame)


class Game:
    def __init__(self, campaign, account=None):
        self.campaign = campaign
        # As at a browser, where Control is asked about a likely slip, and is a table's referee.
        self.control = replace(
            setup.control(campaign, account), device=device_of(account), is_sure=False
        )
        # For setting a scene, which a question should not interrupt.
        self.sure = replace(self.control, is_sure=True)
        self.maud, self.jerome, self.piers, self.soren, self.yelena, self.osric, self.wren = (
            campaign.players.order_by("pk")[:7]
        )
        self.ashgrove, self.brackwater, self.corvane = campaign.houses.order_by("pk")[:3]
        self.league, self.pact = campaign.alliances.order_by("pk")[:2]
        self.millford = self.region("Millford")
        self.saltmarsh = self.region("Saltmarsh")

    def region(self, name):
        return self.campaign.regions.get(name=name)

    def url(self, path=""):
        return f"/c/{self.campaign.slug}/{path}"

    def phone(self, player):
        return Actor(self.campaign, player.name, player_id=player.pk)

    @property
    def today(self):
        return Today.of(self.campaign)

    @property
    def round_jousts(self):
        return RoundJousts(self.today.round)

    def seat(self, player):
        return Cast(self.campaign).seats[player.pk]

    def purse(self, owner):
        purse = Purse.objects.get(pk=owner.purse_id)
        return purse.renown, purse.infamy

    def escrow(self, owner):
        purse = Purse.objects.get(escrow_for=owner.purse_id)
        return purse.renown, purse.infamy

    def configure(self, **values):
        settings.configure(self.control, self.campaign, values)

    def rule(self, **rulings):
        row, _ = Rulings.objects.get_or_create(campaign=self.campaign)
        settings.configure(self.control, row, rulings)

    def advance(self):
        phase = self.today.phase
        return phases.advance(self.sure, phase and phase.pk)

    def advance_to(self, time_of_day):
        """Always at least one step, so "dawn" at Dawn is the next round's."""
        action = self.advance()
        return action if self.today.time_of_day == time_of_day else self.advance_to(time_of_day)

    def terms(self, **changes):
        return replace(Terms(self.ashgrove, self.millford, [self.maud], everyone=True), **changes)

    def announce(self, **changes):
        """Maud alone hosts at Millford, and invites everyone."""
        return self.joust(hosting.announce(self.control, self.terms(**changes)))

    def joust(self, action):
        return Joust.objects.whole().get(pk=action.about_id)

    def to_the_lists(self, **changes):
        """The next High Noon, with Maud hosting and Søren, Yelena and Osric attending."""
        self.advance_to("dawn")
        joust = self.announce(**changes)
        replies.attend(self.control, joust, [self.soren, self.yelena, self.osric])
        self.advance_to("high_noon")
        return joust

    def challenge(self, renown=1, challenger=None, challenged=None):
        riders = challenger or self.maud, challenged or self.soren
        return self.bout(wagers.challenge(self.control, *riders, renown))

    def start(self, renown=1, challenger=None, challenged=None):
        """A bout on even stakes, Maud against Søren unless others are named."""
        bout = self.challenge(renown, challenger, challenged)
        wagers.answer(self.control, bout, Tokens(renown))
        return self.bout(bout)

    def send(self, challenger, challenged, renown=1):
        """A challenge by phone."""
        sent = challenges.issue(self.phone(challenger), challenger, challenged, renown)
        return Challenge.objects.get(pk=sent.about_id)

    def agree(self, challenger, challenged, renown=1):
        challenge = self.send(challenger, challenged, renown)
        challenges.answer(self.phone(challenged), challenge, Tokens(renown))
        return challenge

    def hand_over(self, *args):
        """A bout whose riders keep the score."""
        bout = self.start(*args)
        scorekeeping.hand_over(self.sure, bout, to_riders=True)
        return self.bout(bout)

    def ride_by_phone(self, bout, showing=(1, 0)):
        """One pass, in which each claims one four. Returns the action that judged it."""
        number = cups_of(self.bout(bout)).number
        phones = [self.phone(self.campaign.players.get(pk=pk)) for pk in bout.rider_ids]
        for side in Side:
            cups.seal(phones[side], bout, side, number, Claim(1, 4))
        for side in Side:
            judged = cups.say_count(phones[side], bout, side, number, showing[side])
        return judged

    def for_land(self, challenger, challenged, regions=("Millford", "Saltmarsh")):
        pledges = [Pledge(Tokens(), self.region(name)) for name in regions]
        return self.bout(wagers.on_terms(self.control, (challenger, challenged), pledges, "", 1))

    def close(self, battle, victor, renown, holder, met=()):
        earned = {player.pk: amount for player, amount in renown.items()}
        spoils = Spoils(victor, holder and holder.pk, earned, met=met)
        return verdicts.close(self.control, battle, spoils)

    def win(self, *args, victor=0):
        bout = self.start(*args)
        bouts.call(self.control, bout, Side(victor))
        return self.bout(bout)

    def bout(self, known):
        """Afresh, from a bout or from an action about it."""
        return Bout.objects.filter(pk=getattr(known, "about_id", known.pk)).whole()[0]

    @property
    def battlefield(self):
        return Battlefield(Cast(self.campaign), self.today)

    def banner(self, region):
        return self.region(region).banner

    def whereabouts(self, region):
        return self.battlefield.banners[self.banner(region).pk]

    def lend(self, region, carrier, custody=Custody.LENT, by=None):
        lender = self.campaign.players.get(pk=self.whereabouts(region).owner.pk)
        return banners.entrust(by or self.control, lender, [self.banner(region)], carrier, custody)

    def attack(self, *regions, players=(), target=None, expected=(), **plan):
        """Ashgrove attacks Saltmarsh, with the banners of these regions."""
        flying = [self.banner(region) for region in regions]
        plan = Plan(target or self.saltmarsh, self.ashgrove, **plan)
        order = orders.order(self.sure, plan, players, flying, expected=expected)
        return Battle.objects.get(pk=order.about_id)

    def fight(self, battle):
        return self.battlefield.fights[battle.pk]

    def cede(self, region, holder, with_banner=False, round_number=None):
        cession = hand_overs.Cession(region, holder, "A treaty", with_banner)
        return hand_overs.hand_over(self.control, cession, round_number)

    def holder(self, region):
        cast = Cast(self.campaign)
        seat = cast.seat(cast.lands[region.pk].holder_id)
        return seat and seat.name

    def fight_duel(self, duel, winner, tokens, loser_pays=False, **options):
        side = Side(winner.pk == duel.called_id)
        report = DuelReport(DuelState.FOUGHT, side, tokens, loser_pays)
        return duels.record(self.control, duel, report, **options)

    def enter_late(self, round_, riders, slip):
        return slips.enter_late(self.sure, round_, replace(slip, riders=riders))

    def result(self, known):
        """The one that stands, of what was played or of an action that recorded one."""
        found = (
            Settlement.objects.filter(action=known) if isinstance(known, Action) else known.results
        )
        return found.exclude(cause=Cause.PRIZE).last().as_it_stands()

    def put_right_url(self, known):
        return self.url(f"results/{self.result(known).pk}")

    def put_right(self, known, right, reason="Misheard"):
        result = self.result(known)
        if isinstance(right, Slip) and right.riders is None:
            riders = result.bouts.get().riders.all()
            right = replace(right, riders=tuple(row.player or row.npc for row in riders))
        return REMEDIES[result.cause].put_right(self.sure, result, right, reason)

    def void(self, known, reason="Never happened"):
        return self.put_right(known, None, reason)

    def change_victor(self, bout, victor, reason="Misheard"):
        bout = self.bout(bout)
        pledges = [
            Pledge(stake.tokens, stake.region, backing)
            for stake, backing in zip(bout.staked, bout.backing, strict=True)
        ]
        return self.put_right(bout, paper(pledges, State.WON, victor, bout.words), reason)

    def overrule(self, service, *args, match="", **kwargs):
        """See the service object, then waive that one objection."""
        with pytest.raises(Objection, match=match or None) as refused:
            service(self.control, *args, **kwargs)
        waivers = {refused.value.code: "Control's ruling"}
        return service(replace(self.control, waivers=waivers), *args, **kwargs)

    def state(self):
        """Every fact and balance: all that an undo must put back."""
        rows = {}
        # In SQL, since random play asks after every move, and the ORM takes ten times as long.
        with connection.cursor() as cursor:
            for model in (*fact_models(), Purse):
                # An undone import leaves its purses behind, empty.
                only = "WHERE renown <> 0 OR infamy <> 0" if model is Purse else ""
                cursor.execute(f"SELECT * FROM {model._meta.db_table} {only} ORDER BY id")
                rows[model.__name__] = cursor.fetchall()
        return rows

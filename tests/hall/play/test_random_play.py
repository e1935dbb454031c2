"""Random actions, legal and not. TILTYARD_GAMES sets how many games the long run plays.

A step is one move, so with TILTYARD_SHRINK=1 a failing game is cut down to the moves that matter.
"""

import inspect
import os
import re
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from django.db import transaction
from django.db.models import Q
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule
from hypothesis.stateful import run_state_machine_as_test as run

from campaign.hall.live.state import CampaignState
from campaign.hall.storage import audit
from campaign.models import Battle, LedgerLine, Occupation, Settlement, Title
from campaign.rules.battles import Army
from campaign.rules.kinds import Kind
from campaign.rules.refusal import Objection, Question, Refusal
from campaign.rules.tokens import Tokens
from campaign.services import history
from campaign.services.cast import Cast
from jousts.models import Bout, Stake
from jousts.services import tilts as tilt_steps
from jousts.services.knockout_state import draws_at
from jousts.services.summaries import unconfirmed
from jousts.views import tilts
from tests import source
from tests.game import rolled_back
from tests.hall.play import moves
from tests.hall.play.openings import OPENINGS, WITH_PHONES, riders_tilting

GAMES = int(os.environ.get("TILTYARD_GAMES", 12))
# Cutting a failing game down takes many minutes, so it is done only when asked.
PHASES = list(Phase) if os.environ.get("TILTYARD_SHRINK") else [Phase.generate]

NOT_FOR_PHONES = (LedgerLine, Stake, Bout, Settlement)
pytestmark = pytest.mark.usefixtures("no_backups")


class Play(RuleBasedStateMachine):
    def __init__(self, game, recorded):
        super().__init__()
        self.game = game
        self.recorded = recorded
        self.savepoint = transaction.savepoint()

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    @initialize(opening=st.sampled_from(OPENINGS), overrules=st.booleans())
    def begin(self, opening, overrules):
        self.overrules = overrules
        opening(self.game)
        self.before = self.snapshot()

    @rule(
        name=st.sampled_from(moves.WEIGHTED),
        seed=st.integers(0, 999),
        by_phone=st.booleans(),
        then_undo=st.sampled_from([False, False, False, False, True]),
    )
    def play(self, name, seed, by_phone, then_undo):
        if by_phone and moves.BY_NAME[name] in moves.BY_PHONE:
            action = played_by_phone(self.game, moves.BY_NAME[name], seed)
        else:
            move = moves.prepare(self.game, name, seed)
            action = move and self.attempt(move, self.game.control)
        if not action:
            return
        self.recorded.add(name)
        self.check_the_game()
        # What was announced at a Dawn cannot be unsaid.
        has_said = self.game.campaign.actions.filter(pk__gt=action.pk, undoable=False).exists()
        if then_undo and action.undoable and not has_said:
            # Travelling to a joust is two actions, so that the papers can stand alone.
            made = self.game.campaign.actions.filter(pk__lte=action.pk).order_by("pk")
            for each in reversed(list(made[self.before[1] :])):
                history.undo(self.game.sure, each)
            assert self.game.state() == self.before[0]
            self.check_the_game()
        self.before = self.snapshot()

    def attempt(self, move, actor):
        try:
            return move(actor)
        except Refusal as refusal:
            assert self.snapshot() == self.before
            if self.overrules and isinstance(refusal, Objection):
                return self.attempt(move, moves.waiving(actor, refusal))
            if isinstance(refusal, Question):
                return self.attempt(move, replace(actor, is_sure=True))
            return None

    def snapshot(self):
        return self.game.state(), self.game.campaign.actions.count()

    def check_the_game(self):
        round_jousts, fights = self.game.round_jousts, self.game.battlefield.fights.values()
        tokens_are_conserved(self.game.campaign)
        only_a_correction_leaves_a_debt(self.game.campaign)
        the_jousters_are_the_occupied_and_each_is_in_one_place(round_jousts)
        no_banner_is_in_two_battles(fights)
        no_lord_is_in_person_twice(fights)
        each_region_is_held_by_the_last_title_that_stands(self.game.campaign)
        each_knockouts_queue_is_what_its_bracket_asks_for(self.game)
        two_riders_have_one_challenge_between_them(self.game)
        the_hall_sees_no_side_of_a_battle_that_is_not_revealed(self.game)
        if not self.overrules:
            no_jouster_attacks_or_gives_the_bonus(round_jousts, fights)


def played_by_phone(game, service, seed):
    """Every phone tries the move. None may move a token, or open or end a bout."""
    move = moves.prepare(game, moves.name_of(service), seed)
    for player in game.campaign.players.all() if move else ():
        before = [model.objects.count() for model in NOT_FOR_PHONES]
        with suppress(Refusal):
            action = move(game.phone(player))
            assert [model.objects.count() for model in NOT_FOR_PHONES] == before
            return action
    return None


def each_knockouts_queue_is_what_its_bracket_asks_for(game):
    jousts = [joust.pk for joust in game.round_jousts.jousts] if game.today.in_play else []
    for draw in draws_at(jousts, Cast(game.campaign)).values():
        queued = {match: one.rider_subjects for match, one in draw.queued.items()}
        assert queued == draw.bracket.ready()


def two_riders_have_one_challenge_between_them(game):
    matchups = CampaignState(game.campaign).queue.matchups.values()
    pairs = [frozenset(one.challenge.rider_subjects) for one in matchups if one.is_live]
    assert len(pairs) == len(set(pairs))


def the_hall_sees_no_side_of_a_battle_that_is_not_revealed(game):
    """Its lines are public only if they are of its target, a summons, or what was once shown."""
    for battle in Battle.objects.filter(round__campaign=game.campaign).unrevealed():
        lines = game.campaign.actions.filter(about=battle.subject, kind=Kind.BATTLE, public=True)
        for line in lines.standing():
            assert re.search("summoned|to the table|was amended|called off", line.sentence)
            assert not line.details


def tokens_are_conserved(campaign):
    assert sum((purse.tokens for purse in campaign.purses.all()), Tokens()) == Tokens()
    assert audit.faults(campaign) == []


def only_a_correction_leaves_a_debt(campaign):
    after_the_fact = Q(kind=Kind.CORRECTION) | Q(sentence__startswith="Entered late")
    if not campaign.actions.filter(after_the_fact).exists():
        assert not any(purse.tokens.losses for purse in campaign.purses.exclude(kind="bank"))


def the_jousters_are_the_occupied_and_each_is_in_one_place(round_jousts):
    jousters = [pk for joust in round_jousts.jousts for pk in joust.jouster_ids]
    riders = [pk for bout in round_jousts.bouts if bout.state == "open" for pk in bout.player_ids]
    assert sorted(jousters) == sorted(Occupation.objects.current(round_jousts.round))
    assert len(riders) == len(set(riders))


def no_banner_is_in_two_battles(fights):
    flying = [row.banner_id for fight in fights for camp in fight.sides for row in camp.banners]
    assert len(flying) == len(set(flying))


def no_lord_is_in_person_twice(fights):
    present = [
        pk for fight in fights for pk, fighter in fight.fighters.items() if fighter.in_person
    ]
    assert len(present) == len(set(present))


def each_region_is_held_by_the_last_title_that_stands(campaign):
    standing = Title.objects.filter(region__campaign=campaign, settlement__replaced_by=None)
    in_order = standing.order_by("settlement__round_number", "settlement__place", "pk")
    last = {title.region_id: title.holder for title in in_order.select_related("holder")}
    # What falls to a player who has since retired is nobody's.
    due = {pk: one.pk if one and not one.retired else None for pk, one in last.items()}
    assert {pk: land.holder_id for pk, land in Cast(campaign).lands.items()} == due


def no_jouster_attacks_or_gives_the_bonus(round_jousts, fights):
    for fight in fights:
        # One entered late has no tally, and skips these rules.
        for pk, fighter in fight.fighters.items() if fight.sides[0].tally else ():
            if pk in round_jousts.joust_of:
                assert fighter.army is Army.DEFENCE
                assert not fighter.bonus.points


def test_every_action_has_a_move():
    services = source.actions()

    assert set(map(moves.name_of, services)) == set(moves.BY_NAME)
    assert len(moves.BY_NAME) == len(services)


def test_every_service_that_a_riders_view_calls_played_by_phone():
    views = [one for one in source.definitions() if getattr(one, "access", None) == "player"]
    of_jousts = [inspect.getsource(view) for view in views if view.__module__.startswith("jousts")]
    called = set(re.findall(r"\w+\.\w+", "".join([*of_jousts, inspect.getsource(tilts._roll)])))

    # A reply comes before any bout.
    expected = {*map(moves.name_of, moves.BY_PHONE), "replies.attend", "replies.decline"}
    assert called & moves.BY_NAME.keys() == expected


@pytest.mark.parametrize(
    ("games", "steps", "share"),
    [(2, 50, 0.05), pytest.param(GAMES, 150, 0.25, marks=pytest.mark.thorough)],
)
def test_no_run_of_play_loses_a_token_or_survives_its_undo(game, games, steps, share):
    recorded = set()
    run(
        lambda: Play(game, recorded),
        settings=settings(
            max_examples=games,
            stateful_step_count=steps,
            derandomize=True,
            phases=PHASES,
            deadline=None,
            database=None,
            suppress_health_check=list(HealthCheck),
        ),
    )
    # A machine that is only ever refused proves nothing.
    assert len(recorded) >= share * len(moves.MOVES)


@pytest.mark.thorough
def test_most_moves_are_recorded_from_some_opening_and_can_be_undone(game):
    """Random play dwells on a few moves, so this tries each in turn, under the same checks."""
    recorded = set()
    for opening in OPENINGS:
        table = Play(game, recorded)
        table.begin(opening, overrules=True)
        start = table.before
        for name in moves.BY_NAME:
            for seed in range(4):
                if name not in recorded:
                    table.before = start
                    with rolled_back():
                        table.play(name, seed, by_phone=False, then_undo=True)
        table.teardown()

    # The rest need a state that is more than one move from any opening.
    assert len(recorded) >= 0.8 * len(moves.MOVES), sorted(moves.BY_NAME.keys() - recorded)


def formats_decided(ids):
    return {bout.format for bout in Bout.objects.filter(pk__in=ids).whole() if unconfirmed(bout)}


@pytest.mark.thorough
def test_nothing_from_a_phone_moves_a_stake_or_ends_a_bout(game):
    """Phones alone, from each opening, until every one of their moves has been recorded."""
    recorded, decided = set(), set()
    for opening in WITH_PHONES:
        with rolled_back():
            opening(game)
            open_at_first = {bout.pk for bout in Bout.objects.whole() if not unconfirmed(bout)}
            for service in moves.BY_PHONE:
                with rolled_back():
                    if any(played_by_phone(game, service, seed) for seed in range(12)):
                        recorded.add(service)
                    decided |= formats_decided(open_at_first)
            for seed in range(20 if opening is riders_tilting else 0):
                played_by_phone(game, tilt_steps.roll, seed)
                decided |= formats_decided(open_at_first)
            chance = Random(1)
            for seed in range(15):
                played_by_phone(game, chance.choice(moves.BY_PHONE), seed)

    assert recorded == set(moves.BY_PHONE)
    # So some of those moves were ones that would have ended a bout, had Control made them.
    assert decided == {"cups", "tilt"}

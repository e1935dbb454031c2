"""Random actions, legal and not. TILTYARD_GAMES sets how many games the long run plays.

A step is one move, so Hypothesis can cut a failing game down to the moves that matter.
"""

import os

import pytest
from django.db import transaction
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule
from hypothesis.stateful import run_state_machine_as_test as run

from campaign.hall.storage import audit
from campaign.models import Occupation
from campaign.rules.battles import Army
from campaign.rules.kinds import Kind
from campaign.rules.refusal import Objection, Refusal
from campaign.rules.tokens import Tokens
from campaign.services import history
from tests import source
from tests.hall.play import moves
from tests.hall.play.openings import OPENINGS

GAMES = int(os.environ.get("TILTYARD_GAMES", 16))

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
        then_undo=st.sampled_from([False, False, False, False, True]),
    )
    def play(self, name, seed, then_undo):
        move = moves.prepare(self.game, name, seed)
        action = move and self.attempt(move, self.game.control)
        if not action:
            return
        self.recorded.add(name)
        self.check_the_game()
        if then_undo and action.undoable:
            history.undo(self.game.control, action)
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
            return None

    def snapshot(self):
        return self.game.state(), self.game.campaign.actions.count()

    def check_the_game(self):
        round_jousts, fights = self.game.round_jousts, self.game.battlefield.fights.values()
        tokens_are_conserved(self.game.campaign)
        only_a_correction_leaves_a_debt(self.game.campaign)
        the_jousters_are_the_occupied_and_each_is_in_one_place(round_jousts)
        no_banner_is_in_two_battles(fights)
        if not self.overrules:
            no_jouster_attacks_or_gives_the_bonus(round_jousts, fights)


def tokens_are_conserved(campaign):
    assert sum((purse.tokens for purse in campaign.purses.all()), Tokens()) == Tokens()
    assert audit.faults(campaign) == []


def only_a_correction_leaves_a_debt(campaign):
    if not campaign.actions.filter(kind=Kind.CORRECTION).exists():
        assert not any(purse.tokens.losses for purse in campaign.purses.exclude(kind="bank"))


def the_jousters_are_the_occupied_and_each_is_in_one_place(round_jousts):
    jousters = [pk for joust in round_jousts.jousts for pk in joust.jouster_ids]
    riders = [pk for bout in round_jousts.bouts if bout.state == "open" for pk in bout.player_ids]
    assert sorted(jousters) == sorted(Occupation.objects.current(round_jousts.round))
    assert len(riders) == len(set(riders))


def no_banner_is_in_two_battles(fights):
    flying = [row.banner_id for fight in fights for camp in fight.sides for row in camp.banners]
    assert len(flying) == len(set(flying))


def no_jouster_attacks_or_gives_the_bonus(round_jousts, fights):
    for fight in fights:
        for pk, fighter in fight.fighters.items():
            if pk in round_jousts.joust_of:
                assert fighter.army is Army.DEFENCE
                assert not fighter.bonus.points


def test_every_action_has_a_move():
    assert set(map(moves.name_of, source.actions())) == set(moves.BY_NAME)
    assert len(moves.BY_NAME) == len(source.actions())


@pytest.mark.parametrize(
    ("games", "steps", "share"),
    [(2, 40, 0.1), pytest.param(GAMES, 150, 0.8, marks=pytest.mark.thorough)],
)
def test_no_run_of_play_loses_a_token_or_survives_its_undo(game, games, steps, share):
    recorded = set()
    run(
        lambda: Play(game, recorded),
        settings=settings(
            max_examples=games,
            stateful_step_count=steps,
            derandomize=True,
            deadline=None,
            database=None,
            suppress_health_check=list(HealthCheck),
        ),
    )
    # A machine that is only ever refused proves nothing.
    assert len(recorded) >= share * len(moves.MOVES)

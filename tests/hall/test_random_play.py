"""Random actions, legal and not. TILTYARD_GAMES sets how many games the long run plays."""

import os

import pytest
from django.db import transaction
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from hypothesis.stateful import run_state_machine_as_test as run

from campaign.hall.storage import audit
from campaign.models import Occupation
from campaign.rules.battles import Army
from campaign.rules.refusal import Objection, Refusal
from campaign.rules.tokens import Tokens
from campaign.services import history
from tests.hall import moves

MOVES_A_STEP = 5
GAMES = int(os.environ.get("TILTYARD_GAMES", 12))


class Play(RuleBasedStateMachine):
    def __init__(self, game, recorded):
        super().__init__()
        self.game = game
        self.recorded = recorded
        self.overrules = False
        self.savepoint = transaction.savepoint()

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    @initialize(format_=st.sampled_from([*moves.FORMATS, None]), overrules=st.booleans())
    def begin(self, format_, overrules):
        self.overrules = overrules
        moves.begin(self.game, format_)

    @rule(chance=st.randoms(use_true_random=True))
    def play(self, chance):
        for _ in range(MOVES_A_STEP):
            self.attempt(*moves.pick(self.game, chance), then_undo=chance.random() < 0.2)
            if not self.overrules:
                self.no_jouster_attacks_or_gives_the_bonus()

    def attempt(self, actor, service, arguments, then_undo):
        before, actions = self.game.state(), self.game.campaign.actions.count()
        try:
            action = service(actor, *arguments)
        except Refusal as refusal:
            assert (self.game.state(), self.game.campaign.actions.count()) == (before, actions)
            if self.overrules and actor.is_control and isinstance(refusal, Objection):
                self.attempt(moves.waiving(actor, refusal), service, arguments, then_undo)
            return
        self.recorded.add(service)
        if then_undo and action.undoable:
            history.undo(self.game.control, action)
            assert self.game.state() == before

    @invariant()
    def tokens_are_conserved(self):
        assert (
            sum((purse.tokens for purse in self.game.campaign.purses.all()), Tokens()) == Tokens()
        )
        assert audit.faults(self.game.campaign) == []

    @invariant()
    def only_a_correction_leaves_a_debt(self):
        if not self.game.campaign.actions.filter(kind="correction").exists():
            purses = self.game.campaign.purses.exclude(kind="bank")
            assert not any(purse.tokens.losses for purse in purses)

    @invariant()
    def the_jousters_are_the_occupied_and_each_is_in_one_place(self):
        round_jousts = self.game.round_jousts
        jousters = [pk for joust in round_jousts.jousts for pk in joust.jouster_ids]
        riders = [
            pk for bout in round_jousts.bouts if bout.state == "open" for pk in bout.player_ids
        ]
        assert sorted(jousters) == sorted(Occupation.objects.current(self.game.today.round))
        assert len(riders) == len(set(riders))

    @invariant()
    def no_banner_is_in_two_battles(self):
        fights = self.game.battlefield.fights.values()
        flying = [row.banner_id for fight in fights for camp in fight.sides for row in camp.banners]
        assert len(flying) == len(set(flying))

    def no_jouster_attacks_or_gives_the_bonus(self):
        jousters = self.game.round_jousts.joust_of
        for fight in self.game.battlefield.fights.values():
            for pk, fighter in fight.fighters.items():
                assert pk not in jousters or not (
                    fighter.army is Army.ATTACK or fighter.bonus.points
                )


@pytest.mark.parametrize(
    ("games", "steps", "share"),
    [(2, 10, 0.25), pytest.param(GAMES, 20, 0.8, marks=pytest.mark.thorough)],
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
    assert len(recorded) >= share * len(moves.services())

"""The hub redraws only what has gone stale. That must never leave a screen wrong."""

from random import Random

import pytest

from campaign.hall import kinds, phases
from campaign.hall.live.panel import PANELS
from campaign.hall.live.renderer import PanelRenderer, RenderRequest
from campaign.hall.live.rendering import PanelId, render
from campaign.hall.live.state import CampaignState
from campaign.hall.screens.shared.panels import public
from campaign.models import Battle, Campaign
from campaign.rules.banners import Custody
from campaign.rules.kinds import Kind
from campaign.rules.refusal import Objection, Refusal
from campaign.services.actions import action
from campaign.services.battlefield import banners
from jousts.models import Bout
from jousts.services import bouts
from tests.game import rolled_back
from tests.hall.play import moves
from tests.hall.play.openings import OPENINGS, cups_and_a_battle

pytestmark = pytest.mark.usefixtures("no_backups")


class Screens:
    """Every panel, as a hall that has only been pushed to holds it."""

    def __init__(self, game):
        self.game = game
        self.renderer = PanelRenderer(game.campaign.pk)
        self.era, self.revision, self.held = "", 0, {}
        self.catch_up()

    def on_show(self):
        numbers = {
            "player": self.game.campaign.players.values_list("pk", flat=True),
            "table": Bout.objects.values_list("pk", flat=True).reverse()[:2],
            "jousters_slip": self.game.campaign.players.values_list("pk", flat=True)[:4],
            "battle": Battle.objects.values_list("pk", flat=True).reverse()[:1],
        }
        return {
            PanelId(name, number)
            for name, panel in PANELS.items()
            # These say when they were drawn. test_following.py checks them.
            if not name.startswith("follow_")
            for number in numbers.get(name, numbers.get(panel.access, [0]))
        }

    def catch_up(self):
        missing = self.on_show() - self.held.keys()
        request = RenderRequest(self.era, self.revision, set(self.held), missing, [])
        update = self.renderer.prepare(request)
        self.era, self.revision, self.held = update.era, update.revision, self.held | update.drawn

    def wrong_once_pushed(self):
        self.catch_up()
        state = CampaignState(Campaign.objects.get(pk=self.game.campaign.pk))
        # A deleted player's phone is signed out by that push.
        self.held = {panel: html for panel, html in self.held.items() if not panel.is_orphan(state)}
        fresh = render(state, self.held)
        return [panel for panel, html in self.held.items() if html != fresh[panel]]


def recorded(game, name, seed):
    """The move's action, overruling whatever can be. None if it is refused."""
    move, actor = moves.prepare(game, name, seed), game.sure
    while move:
        try:
            return move(actor)
        except Objection as objection:
            actor = moves.waiving(actor, objection)
        except Refusal:
            break
    return None


@pytest.mark.parametrize(
    ("opening", "tries"),
    [
        (cups_and_a_battle, 30),
        *(pytest.param(opening, 60, marks=pytest.mark.thorough) for opening in OPENINGS),
    ],
)
def test_after_any_play_the_panels_held_are_those_a_fresh_page_would_draw(game, opening, tries):
    opening(game)
    chance, screens = Random(tries), Screens(game)
    for seed in range(tries):
        if not (done := recorded(game, chance.choice(moves.WEIGHTED), seed)):
            continue
        if chance.random() < 0.3:
            # The answer to the tap moves the state on, and the hub hears only of a later one.
            screens.renderer.panel(chance.choice(sorted(screens.on_show())))
        else:
            assert screens.wrong_once_pushed() == [], done.sentence


@pytest.mark.thorough
def test_every_action_can_be_recorded_and_leaves_no_panel_stale(game):
    # These two are refused by any campaign that has screens open.
    untried = set(moves.BY_NAME) - {"founding.enter", "founding.open_the_lists"}
    with rolled_back():
        game.advance()
        phases.end(game.control, keeps_winners=True)
        assert is_recorded_and_pushed(game, "phases.name_the_winners")
        untried.remove("phases.name_the_winners")
    # The fullest first, where there is most to go stale.
    for opening in [cups_and_a_battle, *OPENINGS]:
        with rolled_back():
            opening(game)
            untried -= {name for name in sorted(untried) if is_recorded_and_pushed(game, name)}

    assert untried == set()


def is_recorded_and_pushed(game, name):
    for seed in range(30):
        with rolled_back():
            if not recorded(game, name, seed):
                continue
        with rolled_back():
            screens = Screens(game)
            assert recorded(game, name, seed)
            assert screens.wrong_once_pushed() == [], name
        return True
    return False


def test_every_kind_is_in_the_table():
    assert set(kinds.TRAITS) == set(Kind)


def test_a_loan_of_a_kind_that_the_table_lacks_is_pushed_all_the_same(game, control):
    pledge = action("pledge")(banners.entrust.__wrapped__)
    game.advance()
    game.announce()
    screens = Screens(game)

    pledge(control, game.maud, [game.millford.banner], game.piers, Custody.LENT)

    assert screens.wrong_once_pushed() == []
    assert "Lent to Piers" in screens.held[PanelId("my_round", game.maud.pk)]


def test_a_result_stays_on_the_herald_until_busy_lists_need_its_place(game, control):
    def shown():
        return [bout.pk for bout in public.bouts(CampaignState(game.campaign))["bouts"]]

    game.to_the_lists()
    bouts.abandon(control, ended := game.start())
    first = game.start()
    assert shown() == [ended.pk, first.pk]

    second = game.start(1, game.yelena, game.osric)
    assert shown() == [first.pk, second.pk]

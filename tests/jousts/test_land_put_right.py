"""Land, when the bout that moved it is corrected or made void (W12, B10)."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from campaign.models import Annulment, Title
from campaign.rules.tokens import Tokens
from campaign.services import history
from jousts.rules.bout import State
from jousts.rules.sides import Side
from jousts.services import bouts, corrections
from jousts.services.stakes import Pledge


def win_saltmarsh(game, victor, loser):
    """Against a region of the victor's own."""
    own = {"Maud": "Millford", "Osric": "Oakmoor"}
    bout = game.for_land(victor, loser, (own[victor.name], "Saltmarsh"))
    bouts.call(game.control, bout, Side.CHALLENGER)
    return bout


def saltmarsh(game):
    """Who holds it, and who owns its banner."""
    holder = game.battlefield.cast.lands[game.saltmarsh.pk].holder_id
    return game.campaign.players.get(pk=holder).name, game.whereabouts("Saltmarsh").owner.name


def slip(game, victor, words=""):
    pledges = Pledge(Tokens(), game.millford), Pledge(Tokens(), game.saltmarsh)
    return corrections.Slip(pledges, State.WON, victor, words)


@pytest.fixture
def first(game):
    game.to_the_lists()
    return win_saltmarsh(game, game.maud, game.soren)


@pytest.fixture
def second(game, first):
    game.to_the_lists()
    return win_saltmarsh(game, game.osric, game.maud)


def test_mending_the_terms_of_an_old_bout_touches_no_land(game, control, first, second):
    mended = corrections.correct(control, first, slip(game, Side.CHALLENGER, "For honour"), "Typo")

    assert saltmarsh(game)[0] == "Osric"
    assert "stays put" not in mended.sentence


def test_a_void_at_the_next_dawn_sends_the_banner_back_with_the_region(game, control, first):
    game.advance_to("dawn")
    assert saltmarsh(game) == ("Maud", "Maud")

    void = corrections.void(control, first, "Wrong dice")
    assert saltmarsh(game) == ("Søren", "Søren")

    history.undo(control, void)
    assert saltmarsh(game) == ("Maud", "Maud")


def test_a_new_victor_takes_the_other_region_and_its_banner_at_once(game, control, first):
    game.advance_to("dawn")

    corrections.correct(control, first, slip(game, Side.CHALLENGED), "Wrong rider")

    assert saltmarsh(game) == ("Søren", "Søren")
    assert game.whereabouts("Millford").owner.name == "Søren"


@pytest.mark.parametrize(("step", "between"), [(-1, "Maud"), (1, "Osric")])
def test_voiding_a_chain_in_either_order_returns_it_to_its_first_holder(
    game, control, first, second, step, between
):
    one, other = [first, second][::step]

    corrections.void(control, one, "Wrong dice")
    assert saltmarsh(game)[0] == between
    corrections.void(control, other, "Wrong dice")

    assert saltmarsh(game) == ("Søren", "Søren")


def test_a_region_that_goes_back_to_this_rounds_victor_leaves_its_banner_be(game, control, first):
    corrections.void(control, win_saltmarsh(game, game.osric, game.maud), "Wrong dice")

    assert saltmarsh(game) == ("Maud", "Søren")


def test_the_first_releases_voids_are_marked_as_todays_are(game, control, first, second):
    def marks():
        return list(Title.objects.values_list("pk", "is_return", "annulment__action"))

    corrections.void(control, second, "Wrong dice")
    today = marks()
    Annulment.objects.all().delete()
    Title.objects.update(is_return=False)
    migration = import_module("jousts.migrations.0003_duels_and_annulments")

    migration.annul_corrected_titles(apps, SimpleNamespace(connection=connection))

    assert marks() == today

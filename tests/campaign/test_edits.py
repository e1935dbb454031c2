"""A form left open saves only what its sender changed."""

from dataclasses import asdict, replace

from django.forms import model_to_dict

from campaign.services import setup
from jousts.models import Rulings
from jousts.services import sheets
from tests.jousts.tilt.cast import A
from tests.pages import errors, post


def test_rulings(game, laptop):
    as_opened = model_to_dict(Rulings(), exclude=["id", "campaign"])
    game.rule(scoring="all_or_nothing")

    post(laptop, game.url("rulings"), **as_opened | {"passes": 5}, changed=["passes"])

    assert Rulings.objects.values_list("scoring", "passes").get() == ("all_or_nothing", 5)


def test_a_sheet(game, control, laptop):
    sheets.write(control, game.maud, replace(A, armour=1))

    url = game.url(f"players/{game.maud.pk}/sheet")
    post(laptop, url, **asdict(A) | {"strength": 7}, changed=["strength"])

    assert sheets.of(game.seat(game.maud)) == replace(A, name="Maud", armour=1, strength=7)


def test_a_change_is_checked_against_what_is_stored_now(game, control, laptop):
    as_opened = {"name": "Ashgrove", "field": "red", "charge": "gold", "ordinary": "fess"}
    setup.edit(control, game.ashgrove, {"charge": "blue"})

    url = game.url(f"houses/{game.ashgrove.pk}")
    answer = post(laptop, url, **as_opened | {"field": "blue"}, changed=["field"])

    assert "two different colours" in errors(answer)["charge"]

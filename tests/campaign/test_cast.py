import re
from itertools import combinations, islice
from math import dist

import pytest
from django.conf import settings

from campaign.rules.heraldry import new_arms
from campaign.rules.refusal import Refusal
from campaign.services import cast_changes, setup
from campaign.services.cast import Cast
from tests.pages import errors, post, save, text


def test_allied_means_sharing_a_house_or_an_alliance(game, control):
    cast_changes.ally(control, game.piers, None)
    cast_changes.ally(control, game.soren, None)
    piers, maud, osric, soren = map(game.seat, (game.piers, game.maud, game.osric, game.soren))

    assert piers.allied_with(maud)
    assert maud.allied_with(osric)
    assert not piers.allied_with(soren)


def test_characters_of_one_name_are_told_apart_by_house(game, control):
    setup.add_player(control, "Maud", game.corvane)

    assert str(game.seat(game.maud)) == "Maud of Ashgrove"
    with pytest.raises(Refusal, match="Corvane already has a character called Maud"):
        cast_changes.move(control, game.maud, game.corvane)


def test_a_region_changes_holder_and_keeps_its_home(game, control):
    game.cede(game.millford, game.soren)

    land = Cast(game.campaign).lands[game.millford.pk]
    assert (land.holder_id, land.region.home) == (game.soren.pk, game.ashgrove)


def test_what_is_in_use_cannot_be_retired(game, control):
    for thing, why in [
        (game.maud, "holding Millford"),
        (game.ashgrove, "it has members"),
        (game.millford, "it has a holder"),
    ]:
        with pytest.raises(Refusal, match=why):
            cast_changes.retire(control, thing)


def test_a_retired_player_leaves_play_and_can_come_back_with_their_purse(game, control):
    game.cede(game.millford, None)
    cast_changes.retire(control, game.maud)
    assert game.seat(game.maud) not in Cast(game.campaign).playing

    cast_changes.restore(control, game.maud)

    assert game.seat(game.maud) in Cast(game.campaign).playing
    assert game.purse(game.maud) == (3, 3)


def test_a_new_player_opens_with_the_campaigns_setting_and_may_be_uncast(game, laptop):
    game.configure(opening_renown=5, opening_infamy=0)

    post(laptop, game.url("players/new"), name="Heir", house=game.corvane.pk)

    heir = game.campaign.players.get(name="Heir")
    assert (game.purse(heir), heir.person) == ((5, 0), "")


def test_a_name_already_taken_gets_a_sentence_beside_its_field(game, laptop):
    response = save(laptop, game.url(f"players/{game.maud.pk}"), name="JÉRÔME")

    assert errors(response) == {"name": "Ashgrove already has a character called Jérôme."}


def test_a_house_is_edited_in_place(game, laptop):
    arms = {"field": "green", "charge": "silver", "ordinary": "pile"}

    save(laptop, game.url(f"houses/{game.ashgrove.pk}"), name="Oakgrove", **arms)

    page = text(laptop.get(game.url("cast")))
    assert "Oakgrove" in page
    assert "shield field-green charge-silver" in page


def test_a_resent_form_founds_one_campaign_and_a_namesake_gets_its_own_address(laptop):
    addresses = [
        post(laptop, "/campaigns/new", name="Spring", key=key)["HX-Redirect"] for key in "aab"
    ]

    assert addresses == ["/c/spring-2/set-up", "/c/spring-2/set-up", "/c/spring-3/set-up"]


def test_twenty_houses_have_twenty_colours_that_can_be_told_apart():
    css = (settings.ASSETS / "static/css/components.css").read_text()
    paints = {
        name: bytes.fromhex(rgb) for name, rgb in re.findall(r"-(\w+) { --field: #(\w+)", css)
    }
    twenty = list(islice(new_arms([]), 20))

    for one, other in combinations(twenty, 2):
        assert dist(paints[one["field"]], paints[other["field"]]) > 50, (one, other)
    for arms in twenty:
        assert dist(paints[arms["field"]], paints[arms["charge"]]) > 100, arms


def test_a_new_house_takes_a_colour_that_no_other_has():
    assert next(new_arms(["red", "green"]))["field"] == "blue"


def test_forty_houses_fly_forty_pairs_of_colours():
    assert len({(arms["field"], arms["charge"]) for arms in islice(new_arms([]), 40)}) == 40

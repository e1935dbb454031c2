"""Borders, places and neutral land (C2), and the order that crosses no border (B1)."""

from dataclasses import replace
from itertools import pairwise

import pytest

from campaign.hall.chronicle.export import tables
from campaign.hall.realm import mapping
from campaign.hall.realm.atlas import Atlas
from campaign.hall.storage import restart
from campaign.rules.battles import Army
from campaign.rules.refusal import Objection, Question
from campaign.services import cast_changes, miscasts, setup
from campaign.services.battlefield import orders
from campaign.services.battlefield.orders import Plan
from campaign.services.cast import Cast
from jousts.services import hosting
from tests.hall.live.drawing import drawn
from tests.pages import errors, post, text


def join(game, one, other):
    mapping.set_border(game.control, game.region(one), game.region(other), is_joined=True)


def told(client):
    regions = client.get("/api/v1/campaigns/spring/regions").json()["regions"]
    return {region["name"]: region for region in regions}


def test_a_border_is_mutual_and_two_who_join_it_do_not_part_it(game, laptop):
    url, one, other = game.url("map/border"), game.millford.pk, game.saltmarsh.pk

    post(laptop, url, region=one, neighbour=other, deed="join")
    again = post(laptop, url, region=other, neighbour=one, deed="join")
    itself = post(laptop, url, region=one, neighbour=one, deed="join")

    assert "Saltmarsh already borders Millford" in text(again)
    assert "cannot border itself" in errors(itself)["neighbour"]
    assert [told(laptop)[name]["borders"] for name in ("Millford", "Saltmarsh")] == [[other], [one]]
    assert ["Millford", "Maud", "Ashgrove", "Ashgrove", "Saltmarsh"] in list(
        tables.regions(Cast(game.campaign)).rows
    )
    assert "with 1 border. 5 regions have none." in text(laptop.get(game.url("set-up")))
    post(laptop, url, region=other, neighbour=one, deed="part")
    assert Cast(game.campaign).borders == {}


def test_all_that_touch_are_joined_at_once_and_all_are_parted(game, laptop):
    # In a row, so that each touches only those beside it.
    regions = list(game.campaign.regions.order_by("pk"))
    for nth, region in enumerate(regions):
        mapping.place(game.control, region, ((nth + 0.5) / len(regions), 0.5))
    first, last = regions[0], regions[-1]
    mapping.set_border(game.control, first, last, is_joined=True)
    assert f"attacked from: {regions[1]}," in text(laptop.get(game.url("map")))

    post(laptop, game.url("map/join-all"))

    in_a_row = [(one.pk, other.pk) for one, other in pairwise(regions)]
    assert Atlas(Cast(game.campaign)).borders == sorted([*in_a_row, (first.pk, last.pk)])
    assert "Nothing was changed" in text(post(laptop, game.url("map/join-all")))
    assert "attacked from" not in text(laptop.get(game.url("map")))
    post(laptop, game.url("map/part-all"))
    assert Cast(game.campaign).borders == {}


def test_an_edit_moves_only_what_was_moved_until_the_map_is_laid_out_afresh(game, laptop):
    def positions():
        return {name: region["position"] for name, region in told(laptop).items()}

    before, place = positions(), game.url("map/place")
    join(game, "Millford", "Rookwick")
    post(laptop, place, region=game.millford.pk, across=42, down=80)

    assert positions() == before | {"Millford": [0.42, 0.8]}
    refused = post(laptop, place, region=game.millford.pk, across="nan", down=101)
    assert errors(refused).keys() == {"across", "down"}
    post(laptop, game.url("map/afresh"))
    assert positions()["Millford"] != [0.42, 0.8]


def test_starting_again_keeps_what_was_mapped_during_the_rehearsal(game, client, no_backups):
    game.advance()
    join(game, "Fen", "Saltmarsh")
    mapping.place(game.control, game.millford, (0.1, 0.2))
    before = told(client)

    restart.start_again(game.control)

    assert told(client) == before
    assert before["Fen"]["borders"] == [game.saltmarsh.pk]


def test_a_region_that_is_retired_or_deleted_borders_nothing(game, control):
    for name in ("Heath", "Moor"):
        setup.add_region(control, name, None)
        join(game, "Fen", name)

    cast_changes.retire(control, game.region("Heath"))
    miscasts.delete(control, game.region("Moor"))

    assert Cast(game.campaign).borders == {}


def test_an_order_across_no_border_needs_overruling_once_there_are_borders(game, control):
    game.advance()
    far = Plan(game.saltmarsh, game.ashgrove, base=game.millford)
    earlier = game.attack(base=game.millford)
    join(game, "Fen", "Saltmarsh")

    orders.amend(control, earlier, replace(far, table="3"))
    orders.withdraw(control, earlier)
    near = game.attack(base=game.region("Fen"))
    with pytest.raises(
        Objection, match=r"Millford, does not border Saltmarsh. Saltmarsh borders Fen"
    ):
        orders.amend(control, near, far)
    orders.withdraw(control, near)

    assert (
        game.overrule(orders.order, far, match="does not border").overrulings[0]["clause"] == "B1"
    )


def test_leaving_out_the_base_is_no_way_round_the_borders(game, control):
    game.advance()
    join(game, "Fen", "Saltmarsh")

    orders.order(control, Plan(game.saltmarsh, game.ashgrove))
    with pytest.raises(Question, match="Corvane holds nothing that borders Saltmarsh"):
        orders.order(control, Plan(game.saltmarsh, game.corvane))


def test_the_inbox_warns_of_a_phones_order_across_no_border(game, laptop, phone_of):
    game.advance()
    join(game, "Fen", "Saltmarsh")
    order = {"region": game.saltmarsh.pk, "base": game.millford.pk, "players": game.maud.pk}

    post(phone_of(game.maud), game.url("ledger/send/order"), **order)

    assert "Millford, does not border Saltmarsh" in drawn(game, "inbox")


def test_neutral_land_is_no_venue_and_is_taken_with_nobody_summoned(game, laptop):
    post(laptop, game.url("regions/new"), name="Heath", home="", holder="")
    heath = game.region("Heath")
    game.advance()
    with pytest.raises(Objection, match="Heath is neutral land"):
        hosting.announce(game.control, game.terms(venue=heath))
    battle = game.attack("Fen", target=heath)
    game.advance_to("high_noon")

    assert list(game.fight(battle).summoned) == []
    game.close(battle, Army.ATTACK, {}, game.jerome)

    assert (told(laptop)["Heath"]["home"], told(laptop)["Heath"]["holder"]) == (
        None,
        game.jerome.pk,
    )
    assert "Neutral land, held by" in text(laptop.get(game.url(f"regions/{heath.pk}/overview")))
    assert f'regions/{heath.pk}/overview">Heath' in text(laptop.get(game.url("cast")))
    game.advance_to("dawn")
    assert game.whereabouts("Heath").owner.name == "Jérôme"

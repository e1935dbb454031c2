import pytest

from campaign.hall import phases
from campaign.hall.chronicle.past import standings_after
from campaign.hall.storage import audit
from campaign.rules.refusal import Refusal
from campaign.services import cast_changes, history, miscasts, setup
from campaign.services.cast import Cast
from tests.pages import post, text


def add_hob(game, house):
    return game.campaign.players.get(pk=setup.add_player(game.control, "Hob", house).about_id)


def add_dunn(game):
    return game.campaign.houses.get(pk=setup.add_house(game.control, "Dunn").about_id)


def test_a_deleted_player_leaves_their_region_unheld_and_their_name_free(game, control):
    miscasts.delete(control, game.maud)

    assert Cast(game.campaign).lands[game.millford.pk].holder_id is None
    assert list(audit.faults(game.campaign)) == []
    assert setup.add_player(control, "Maud", game.ashgrove)


def test_a_deleted_house_takes_its_players_and_home_regions(game, control):
    action = miscasts.delete(control, game.corvane)

    assert action.sentence == "Corvane was deleted, with Osric, Wren, Oakmoor and Rookwick."
    assert (game.campaign.players.count(), game.campaign.regions.count()) == (5, 5)
    assert list(audit.faults(game.campaign)) == []
    assert setup.add_house(control, "Corvane")


def test_a_deleted_region_frees_its_name(game, control):
    miscasts.delete(control, game.millford)

    assert setup.add_region(control, "Millford", game.corvane)


def test_a_deleted_alliance_leaves_its_members_in_none(game, control):
    miscasts.delete(control, game.pact)

    assert game.seat(game.soren).alliance is None


def test_a_player_takes_the_home_region_that_they_hold_to_the_right_house(game, control):
    miscasts.rehouse(control, game.maud, game.corvane)

    assert game.seat(game.maud).house == game.region("Millford").home == game.corvane
    assert game.region("Fen").home == game.ashgrove


def test_a_doubled_house_is_emptied_into_the_right_one_and_deleted(game, control):
    action = miscasts.rehouse(control, game.corvane, game.ashgrove)

    assert action.sentence == (
        "Osric, Wren, Oakmoor and Rookwick were moved from Corvane to Ashgrove. "
        "Corvane was deleted."
    )
    assert not game.campaign.houses.filter(name="Corvane").exists()
    assert list(audit.faults(game.campaign)) == []
    assert game.seat(game.wren).house == game.region("Oakmoor").home == game.ashgrove


def test_nobody_is_put_beside_a_namesake(game, control):
    add_hob(game, game.corvane)

    with pytest.raises(Refusal, match="Hob"):
        miscasts.rehouse(control, add_hob(game, game.ashgrove), game.corvane)


@pytest.mark.parametrize("name", ["soren", "brackwater", "millford"])
def test_what_play_has_touched_stays(game, control, name):
    game.to_the_lists()
    game.win()

    with pytest.raises(Refusal, match="play has touched"):
        miscasts.delete(control, getattr(game, name))
    with pytest.raises(Refusal, match="play has touched"):
        miscasts.rehouse(control, getattr(game, name), game.corvane)


def test_play_that_was_undone_has_touched_nobody(game, control):
    game.advance()
    history.undo(control, cast_changes.ally(control, game.wren, game.pact))

    miscasts.delete(control, game.wren)

    assert game.campaign.players.count() == 6


def test_whoever_is_in_a_past_rounds_standings_stays(game, control):
    hob, empty = add_hob(game, game.corvane), add_dunn(game)
    game.advance_to("dawn")
    game.advance_to("dawn")

    for thing in (hob, empty):
        with pytest.raises(Refusal, match="in the standings of a past round"):
            miscasts.delete(control, thing)


def test_deleting_a_latecomer_changes_no_past_standings(game, control):
    def after_round_one():
        standings = standings_after(Cast(game.campaign), 1)
        return [(str(one.who), one.tokens) for one in (*standings.houses, *standings.players)]

    game.advance_to("dawn")
    game.advance_to("dawn")
    dunn = add_dunn(game)
    add_hob(game, dunn)
    before = after_round_one()

    miscasts.delete(control, dunn)

    assert after_round_one() == before


def test_nothing_is_deleted_after_the_end(game, control):
    hob = add_hob(game, game.corvane)
    game.advance()
    phases.end(control)

    with pytest.raises(Refusal, match="has ended"):
        miscasts.delete(control, hob)


def test_only_control_is_offered_it_and_only_until_play(game, laptop, organiser):
    page = game.url(f"players/{game.soren.pk}")

    assert f"{page}/delete" in text(laptop.get(f"{page}/overview"))
    assert "Entered by mistake" not in text(organiser.get(f"{page}/overview"))
    assert post(organiser, f"{page}/delete").status_code == 403
    game.to_the_lists()
    assert f"{page}/delete" not in text(laptop.get(f"{page}/overview"))


def test_a_repeated_tap_to_delete_is_answered_as_the_first(game, laptop):
    url = game.url(f"players/{game.wren.pk}/delete")

    answers = [post(laptop, url, key="tap")["HX-Redirect"] for _ in range(2)]

    assert answers == [game.url("cast")] * 2


def test_a_deleted_members_page_leads_to_the_cast_and_says_why(game, control, laptop):
    miscasts.delete(control, game.corvane)

    response = laptop.get(game.url(f"players/{game.wren.pk}/overview"), follow=True)

    assert response.redirect_chain == [(game.url("cast"), 302)]
    assert "Corvane was deleted" in text(response)
    assert laptop.get(game.url("players/9999/overview")).status_code == 404


def test_a_deleted_players_phone_is_signed_out(game, control, phone_of):
    phone = phone_of(game.wren)

    miscasts.delete(control, game.wren)

    assert phone.get(game.url("ledger")).url == "/join"


def test_emptying_a_house_asks_first_and_leads_to_the_cast_however_often_tapped(game, laptop):
    page = game.url(f"houses/{game.corvane.pk}")
    assert "and delete Corvane? This cannot be undone." in text(laptop.get(f"{page}/overview"))

    for _ in range(2):
        answer = post(laptop, f"{page}/rehouse", house=game.ashgrove.pk, key="tap")
        assert answer["HX-Redirect"] == game.url("cast")

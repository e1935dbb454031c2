from dataclasses import replace
from random import Random

import pytest

from campaign.hall import demo
from campaign.hall.storage import audit
from campaign.rules.refusal import Refusal
from campaign.rules.tokens import Tokens
from campaign.services import history
from campaign.services.actions import latest_about
from jousts.models import Bout, CupRulings, TiltRulings
from jousts.rules.bout import State
from jousts.rules.tilt.manoeuvre import Manoeuvre
from jousts.services import sheets, summaries, tilts, wagers
from jousts.services.stakes import Pledge
from jousts.services.tilt_state import tilt_of
from tests.game import paper
from tests.jousts import at_the_table
from tests.jousts.tilt.cast import FIRST, MAUD, SECOND, A
from tests.jousts.tilt.play import ride_pass, ride_the_example
from tests.pages import errors, post, text


def test_the_example_pays_the_victor_and_unhorses_the_loser(game, lists):
    bout = game.start(2)
    assert game.escrow(game.maud) == (2, 0)

    last = ride_the_example(game, bout)

    assert (game.purse(game.maud), game.purse(game.soren)) == ((5, 3), (1, 3))
    assert last.sentence == (
        "Pass 2, Søren's seat test: 3 3 2 1 (dropped 1 1) = 9 v 12. Unhorsed, and falls for 7. "
        "Maud beat Søren at the tilt."
    )
    assert last.details[0] == "Søren is at 0 Health, so Maud wins. (T9, line 1)"
    assert summaries.passes_ridden(game.bout(bout)) == 2
    assert not CupRulings.objects.exists()
    with pytest.raises(Refusal, match="Søren has lost a tilt"):
        game.challenge()


def test_the_json_lists_each_judged_pass(game, lists, client):
    ride_the_example(game, game.start())

    [bout] = client.get("/api/v1/campaigns/spring/bouts").json()["bouts"]

    assert (bout["format"], bout["victor"], bout["dice"]) == ("tilt", 0, None)
    assert [[run["health"] for run in p["runs"]] for p in bout["passes"]] == [[12, 9], [12, 0]]
    assert bout["passes"][0]["runs"][1]["manoeuvre"] == "high_in_the_saddle"


def test_undoing_every_step_leaves_no_trace(game, control, lists):
    before, mark = game.state(), game.campaign.actions.last().pk
    ride_the_example(game, game.start(2))

    for action in list(game.campaign.actions.filter(pk__gt=mark).reverse()):
        history.undo(control, action)

    assert game.state() == before


def test_a_draw_returns_the_stakes_and_unhorses_nobody(game, control, lists):
    for player in (game.maud, game.soren):
        sheets.write(control, player, MAUD)
    bout = game.start(2)

    ride_pass(game, bout, "30", "30", "18", "18")

    assert game.bout(bout).state == "drawn"
    assert game.purse(game.maud) == game.purse(game.soren) == (3, 3)
    assert not game.round_jousts.unhorsed


def test_a_tilt_keeps_the_sheets_and_rulings_it_began_with(game, control, lists):
    game.rule(passes=1, damage_rank="animal_handling")
    bout = game.start()

    game.rule(passes=5, damage_rank="higher")
    sheets.write(control, game.maud, replace(A, endurance=1))

    tilt = tilt_of(game.bout(bout))
    assert (tilt.rulings.passes, tilt.current.runs[0].base, tilt.sheets[0].health) == (1, 5, 12)


def test_a_rider_with_no_sheet_is_told_where_to_get_one(game, lists):
    with pytest.raises(Refusal, match=r"needs a sheet for Osric\. Fill that in from the Desk"):
        game.challenge(challenged=game.osric)


def test_a_tilt_from_paper_needs_no_sheets(game, control, lists, laptop):
    slip = paper((Pledge(Tokens(1)), Pledge(Tokens(1))), State.WON, SECOND)

    bout = game.bout(game.enter_late(game.today.round, (game.maud, game.osric), slip))

    assert (bout.format, summaries.passes_ridden(bout)) == ("tilt", 0)
    assert "Osric is the victor" in text(laptop.get(game.url(f"bouts/{bout.pk}")))


def test_a_tilt_for_land_conveys_the_region(game, control, lists):
    pledges = Pledge(Tokens(), game.millford), Pledge(Tokens(), game.saltmarsh)
    bout = game.bout(wagers.on_terms(control, (game.maud, game.soren), pledges, "", 0))

    assert ride_the_example(game, bout).sentence.endswith("Saltmarsh is now held by Maud.")


def test_the_riders_agree_who_goes_first_until_a_die_is_rolled(game, control, lists):
    bout = game.start()
    tilts.put_first(control, bout, SECOND)

    assert ride_pass(game, bout, "3 5 3 2").sentence.startswith("Pass 1, Søren's strike")
    with pytest.raises(Refusal, match="the order stays"):
        tilts.put_first(control, bout, FIRST)


def test_the_servers_dice_are_stored_and_told(game, control, lists):
    bout = game.start()
    ride_pass(game, bout)

    action = at_the_table.roll(control, bout, chance=Random(1))

    faces = sorted(bout.tilt_entries.latest("pk").faces, reverse=True)
    assert f"{' '.join(faces[:5])} (dropped {faces[5]})" in action.sentence
    assert action.details == ["Rolled by the server."]


def test_only_breath_can_be_declined(game, control, lists):
    bout = game.start()
    ride_pass(game, bout)
    with pytest.raises(Refusal, match="A strike cannot be declined"):
        at_the_table.decline_breath(control, bout)
    for typed in ("20", "3", "20"):
        at_the_table.enter_roll(control, bout, typed)

    declined = at_the_table.decline_breath(control, bout)

    assert declined.sentence == "Pass 1, Søren's breath: Declined."
    assert "Søren: Health 7 of 9, 0 strikes, 0 degrees." in declined.details


def test_a_bad_or_stale_roll_records_nothing(game, lists, laptop):
    bout = game.start()
    url = game.url(f"bouts/{bout.pk}/roll")
    assert "before any roll" in text(post(laptop, url, by="server", step=0))
    seen = {"as_of": ride_pass(game, bout).revision, "step": 2}

    assert "Give the faces of 6 dice" in errors(post(laptop, url, roll="6 5", **seen))["roll"]
    assert post(laptop, url, roll="20", **seen).status_code == 200
    assert "got there first" in text(post(laptop, url, by="server", **seen))
    assert game.bout(bout).tilt_entries.count() == 3


def test_a_seal_names_its_pass_and_is_never_stale(game, lists, laptop, phone_of):
    bout = game.start()
    seen, path = latest_about(bout).revision, f"bouts/{bout.pk}/manoeuvre"
    phone, own = phone_of(game.soren), game.url(f"ledger/{path}")

    assert "was for pass 2" in text(post(phone, own, number=2, manoeuvre="braced"))
    assert post(phone, own, number=1, manoeuvre="braced").status_code == 200
    assert "already sealed" in text(post(phone, own, number=1, manoeuvre="none"))
    assert post(phone_of(game.yelena), own, number=1, manoeuvre="none").status_code == 404
    post(laptop, game.url(path), side=0, number=1, manoeuvre="aggressive", as_of=seen)

    assert latest_about(bout).sentence == "Pass 1, manoeuvres. Maud: Aggressive. Søren: Braced."


def test_a_tilt_has_no_cups(game, control, lists):
    with pytest.raises(Refusal, match="has no cups"):
        at_the_table.award_pass(control, game.start(), FIRST)


def test_a_cup_bout_has_no_manoeuvres_or_odds(game, control, laptop):
    game.to_the_lists()
    bout = game.start()

    with pytest.raises(Refusal, match="is not a tilt"):
        tilts.seal(control, bout, FIRST, 1, Manoeuvre.BRACED)
    assert laptop.get(game.url(f"bouts/{bout.pk}/odds")).status_code == 404
    assert not TiltRulings.objects.exists()


@pytest.mark.thorough
def test_the_demo_has_tilts_and_one_is_against_an_npc(db):
    campaign = demo.make(players=8)

    ridden = Bout.objects.filter(round__campaign=campaign, format="tilt").whole()

    assert any(None in bout.rider_ids and summaries.passes_ridden(bout) for bout in ridden)
    assert list(audit.faults(campaign)) == []

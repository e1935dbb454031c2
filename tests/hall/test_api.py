import pytest

from campaign.rules.tokens import Tokens
from campaign.services import cast_changes
from jousts.rules.cups import Claim
from jousts.rules.sides import Side
from jousts.services import bouts, cups, wagers
from tests.jousts import at_the_table

API = "/api/v1/campaigns/spring/"


def test_standings(game, client):
    game.to_the_lists()
    game.win(2)

    standings = client.get(f"{API}standings").json()

    assert (standings["round"], standings["phase"]) == (1, "high_noon")
    maud = {"id": game.maud.pk, "name": "Maud", "house": "Ashgrove", "renown": 5, "infamy": 3}
    assert standings["players"][0].items() >= maud.items()
    assert [(h["name"], h["renown"]) for h in standings["houses"]] == [
        ("Ashgrove", 11),
        ("Corvane", 6),
        ("Brackwater", 4),
    ]
    assert [a["name"] for a in standings["alliances"]] == ["Northern League", "River Pact"]


def test_bouts(game, control, client):
    joust = game.to_the_lists()
    bout = game.challenge(3)
    wagers.answer(control, bout, Tokens(1, 2))
    wagers.ride(control, bout)
    cups.seal(control, bout, Side.CHALLENGER, 1, Claim(3, 4))
    cups.seal(control, bout, Side.CHALLENGED, 1, Claim(2, 2))
    at_the_table.lift(control, bout, (2, 1))
    at_the_table.award_pass(control, bout, None)
    bouts.call(control, bout, Side.CHALLENGER)

    claims = [{"count": 3, "face": 4}, {"count": 2, "face": 2}]
    [shown] = client.get(f"{API}bouts?round=1").json()["bouts"]
    assert (
        shown.items()
        >= {
            "id": bout.pk,
            "round": 1,
            "joust": joust.pk,
            "format": "cups",
            "riders": [game.maud.pk, game.soren.pk],
            "state": "won",
            "victor": 0,
            "stakes": [{"renown": 3, "infamy": 0}, {"renown": 1, "infamy": 2}],
            "dice": 6,
            "scoring": "matched",
            "passes": [
                {"number": 1, "first": 1, "claims": claims, "showing": [2, 1], "winner": 0},
                {"number": 2, "first": 1, "claims": None, "showing": None, "winner": None},
            ],
        }.items()
    )
    assert client.get(f"{API}bouts?round=2").json() == {"bouts": []}


def test_a_demurral_has_no_victor(game, control, client):
    game.to_the_lists()
    wagers.demur(control, game.challenge(), Side.CHALLENGED)

    [shown] = client.get(f"{API}bouts").json()["bouts"]

    assert (shown["state"], shown["victor"]) == ("demurred", None)


def test_jousts(game, client):
    joust = game.to_the_lists()

    [shown] = client.get(f"{API}jousts").json()["jousts"]

    jousters = [game.maud.pk, game.soren.pk, game.yelena.pk, game.osric.pk]
    expected = {"id": joust.pk, "round": 1, "venue": "Millford", "host": "Ashgrove"}
    assert shown.items() >= (expected | {"jousters": jousters}).items()


def test_regions(game, control, client):
    fen = game.region("Fen")
    game.cede(game.millford, game.soren)
    game.cede(game.saltmarsh, None)
    game.cede(fen, None)
    cast_changes.retire(control, fen)

    shown = {region["name"]: region for region in client.get(f"{API}regions").json()["regions"]}

    millford = {"id": game.millford.pk, "name": "Millford", "home": "Ashgrove"}
    assert all(0 < share < 1 for share in shown["Millford"].pop("position"))
    assert shown["Millford"] == millford | {"holder": game.soren.pk, "borders": []}
    assert shown["Saltmarsh"]["holder"] is None
    assert "Fen" not in shown


def test_bad_requests_get_json_that_says_why(db, client):
    bad_round, no_campaign = client.get(f"{API}bouts?round=two"), client.get(f"{API[:-1]}x/bouts")

    assert (bad_round.status_code, no_campaign.status_code) == (400, 404)
    assert "whole number" in bad_round.json()["error"]
    assert "nothing at this address" in no_campaign.json()["error"]
    assert client.post(f"{API}bouts").status_code == 405


def test_an_open_cup_bout_gives_its_dice_now_and_the_forecast_from_here(game, control, client):
    game.to_the_lists()
    game.rule(ties="both")
    bout = game.start(2)
    cups.set_dice(control, bout, (1, 3))

    [shown] = client.get(f"{API}bouts").json()["bouts"]
    bouts.abandon(control, bout)
    [ended] = client.get(f"{API}bouts").json()["bouts"]

    assert (shown["dice"], shown["cups"], shown["ties"]) == (4, [1, 3], "both")
    assert shown["forecast"]["win"] == pytest.approx([0.6005, 0.3995], abs=5e-5)
    assert shown["forecast"]["passes"] == pytest.approx(4.780, abs=5e-4)
    assert "forecast" not in ended

"""None of these may touch the database, which shows that nothing is stored."""

import re
import subprocess
import sys
from dataclasses import asdict

import pytest

from jousts.services import odds
from jousts.views import tilt_odds
from tests.jousts.tilt.cast import A, B
from tests.pages import post, text

SHEETS = {
    f"{prefix}-{field}": value
    for prefix, sheet in [("a", A), ("b", B)]
    for field, value in asdict(sheet).items()
} | {"passes": 3, "damage_rank": "higher", "first": 0}


def begin(client, **changes):
    return post(client, "/tilt", **SHEETS | changes)["HX-Redirect"]


def enter(client, url, *steps):
    for step in steps:
        url = post(client, url, **({"roll": step} if isinstance(step, str) else step))[
            "HX-Redirect"
        ]
    return url


def manoeuvres(first="none", second="none"):
    return {"manoeuvre_0": first, "manoeuvre_1": second}


def step_back(client, url):
    return re.search(r'href="([^"]+)">Take back', text(client.get(url)))[1]


def test_the_example_is_ridden_from_two_sheets(client):
    url = enter(client, begin(client), manoeuvres(second="high_in_the_saddle"), "341535", "3532")
    url = enter(client, url, "11", "6,2,4,5,2,3", "1 1 6", manoeuvres("aggressive"), "25", "9", "9")

    assert "<h2>B is at 0 Health, so A wins.</h2>" in text(client.get(url))
    assert enter(client, url, "6") == url


def test_the_prompt_says_whose_roll_it_is_and_against_what(client):
    url = enter(client, begin(client, first=1), manoeuvres("defensive", "aggressive"))

    words = " ".join(re.sub("<.*?>", "", text(client.get(url))).split())

    assert "B's strike Roll 4 dice, keep 3, with +2, against 15." in words


def test_a_roll_made_by_the_server_stays_in_the_address(client):
    url = enter(client, begin(client), manoeuvres(), {"by": "server"})
    assert re.search(r"entries=none\.none\.[1-6]{6}$", url)


def test_breath_can_be_declined_but_a_strike_cannot(client):
    strike = enter(client, begin(client), manoeuvres())
    assert post(client, strike, by="declining").status_code == 422

    url = enter(client, strike, "18", "3", "24", {"by": "declining"})
    assert "B: Health 7 of 9" in text(client.get(url))


def test_a_step_is_taken_back_and_both_manoeuvres_are_one_step(client):
    start = begin(client)
    chosen = enter(client, start, manoeuvres())

    assert step_back(client, enter(client, chosen, "20")) == chosen
    assert step_back(client, chosen) == start


@pytest.mark.parametrize(
    ("field", "typed", "sentence"),
    [
        ("a-fighting", "", "Give a whole number from 1 to 10."),
        ("b-armour", "lots", "Give a whole number from 0 to 20."),
        ("b-spears", "5", "Spears is at most Fighting, which is 4."),
        ("a-name", "Ser\0", "That has a character that cannot be kept. Type it afresh."),
        ("passes", "13", "Give a whole number from 1 to 12."),
    ],
)
def test_a_bad_sheet_gets_a_sentence_for_its_field(client, field, typed, sentence):
    response = post(client, "/tilt", **SHEETS | {field: typed})
    assert response.status_code == 422
    assert f'data-field="{field}">{sentence}<' in text(response)


@pytest.mark.parametrize(
    "damage",
    [
        "&entries=x",
        "&entries=none.none.none",
        "&entries=none.none.s99",
        "&entries=66",
        "&first=2",
        "&entries=none.none.no",
        "&entries=none.none.s30.s3.s4.none",
        "&a-fighting=%C2%B2",
    ],
)
def test_a_damaged_address_leads_back_to_its_sheets(client, damage):
    response = client.get(begin(client) + damage)
    assert response.status_code == 422
    assert 'name="b-armour" value="5"' in text(response)


def test_names_stay_text_and_nothing_is_inline(client):
    url = enter(client, begin(client, **{"a-name": "<b>Ser"}), manoeuvres(), {"by": "rolling_out"})
    for address in url, url.replace("/ride", "/odds"), url.replace("/ride", ""):
        html = client.get(address).content.decode()
        assert "<b>Ser" not in html
        assert not re.search(r"<script(?![^>]* src=)|<style| style=| on[a-z]+=", html)


def test_figures_follow_the_sheet_and_the_ruling(client):
    response = client.get("/tilt/figures/0", SHEETS | {"damage_rank": "animal_handling"})
    assert "<dt>Base damage</dt><dd>5</dd>" in text(response)
    assert "<dl" not in text(client.get("/tilt/figures/1", {"b-fighting": 4}))


def test_the_odds_have_a_figure_in_every_cell(client, monkeypatch):
    monkeypatch.setattr(tilt_odds, "WAIT_SECONDS", 30)
    cells = re.findall(r'<td class="shade-\d+">(.*?)<', text(client.get("/tilt/odds", SHEETS)))
    assert (len(cells), cells[0], cells[9]) == (25, "80.2%", "91.4%")


def test_odds_that_are_not_ready_are_asked_for_again(client, monkeypatch):
    monkeypatch.setattr(odds, "grid", lambda pairing, wait: None)
    url = begin(client).replace("/ride", "/odds")
    assert f'hx-get="{url}"' in text(client.get(url))


def test_the_server_starts_without_numpy():
    check = (
        "import sys, campaign.config.asgi, campaign.config.urls; sys.exit('numpy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", check], check=True)

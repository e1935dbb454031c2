"""None of these may touch the database, which shows that nothing is stored."""

import cProfile
import pstats
import re
import subprocess
import sys
from dataclasses import asdict
from random import Random
from urllib.parse import urlencode

import pytest
from django.http import QueryDict

from jousts.forms import tilt_address
from jousts.forms.quick_tilt import QuickTiltForm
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
    assert re.search(r"entries=none~none\.[1-6]{6}$", url)


def test_breath_can_be_declined_but_a_strike_cannot(client):
    strike = enter(client, begin(client), manoeuvres())
    assert post(client, strike, by="declining").status_code == 422

    url = enter(client, strike, "18", "3", "24", {"by": "declining"})
    assert "B: Health 7 of 9" in text(client.get(url))


def test_a_step_is_taken_back_and_both_manoeuvres_are_one_step(client):
    start = begin(client)
    chosen = enter(client, start, manoeuvres())

    assert entries(step_back(client, enter(client, chosen, "20"))) == "none.none"
    assert step_back(client, chosen) == f"{start}&back=none~none"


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
        "&entries=none~none.9-0-strike-s9",
        "&entries=none~none~",
        "&spare=x",
        "&spare=1-2-strike-s9",
        "&spare=1-0-strike-66",
        "&spare=1-0-strike-no",
        "&spare=1-0-manoeuvre-s9",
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
    monkeypatch.setattr(odds.for_strangers, "ask", lambda pairing, wait: None)
    url = begin(client).replace("/ride", "/odds")
    assert f'hx-get="{url}"' in text(client.get(url))


def test_the_server_starts_without_numpy():
    check = (
        "import sys, campaign.config.asgi, campaign.config.urls; sys.exit('numpy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", check], check=True)


FIRST_PASS = "none.high_in_the_saddle.341535.3532.1461.624523.116"
EXAMPLE = f"/tilt/ride?{urlencode(SHEETS)}&entries={FIRST_PASS}.aggressive.none.626463.5113.123311"


def mend(client, url, slot, step):
    return enter(client, f"{url}&mend={slot}", step)


def entries(url):
    """As they would have been entered with no mistake."""
    given = QueryDict(url.partition("?")[2])
    form = QuickTiltForm(given)
    assert form.is_valid()
    ride = tilt_address.Ride.read(form.tilt(), given)
    [move] = tilt_address.Ride(ride.beginning).then(ride.draft.tilt.entries, None).moves
    return move.replace("~", ".")


def test_an_address_from_before_rides_had_names_opens_whole(client):
    assert "<h2>B is at 0 Health, so A wins.</h2>" in text(client.get(EXAMPLE))


def test_a_roll_is_mended_where_it_stands_and_the_later_ones_are_kept(client):
    assert 'name="roll" value="3 4 1 5 3 5"' in text(client.get(f"{EXAMPLE}&mend=1-0-strike"))

    mended = mend(client, EXAMPLE, "1-0-strike", "3 4 1 5 4 5")

    assert entries(mended) == entries(EXAMPLE).replace("341535", "341545")
    assert "spare" not in mended


def test_a_mend_names_the_entries_that_no_longer_fit_and_mending_back_restores_them(client):
    missed = mend(client, EXAMPLE, "1-0-strike", "111111")

    _, left_out = text(client.get(missed)).split("No longer called for, so left out (2)")
    assert "Pass 1, B's seat test: 6 2 4 5 2 3" in left_out
    assert "Pass 1, B's breath: 1 1 6" in left_out
    assert entries(missed).endswith("1461.aggressive.none.626463.5113.123311")
    assert entries(mend(client, missed, "1-0-strike", "341535")) == entries(EXAMPLE)


def test_later_entries_wait_for_a_roll_that_a_mend_has_made_due(client):
    struck = mend(client, EXAMPLE, "2-1-strike", "6661")
    page = text(client.get(struck))
    assert "<h2>A's seat test</h2>" in page
    assert "when their turn comes (1)" in page

    assert entries(enter(client, struck, "6666")).endswith("6661.6666.123311")
    assert entries(enter(client, struck, {"by": "rolling_out"})).endswith(".123311")


def test_a_mend_that_ends_the_tilt_early_says_what_is_left_out(client):
    page = text(client.get(mend(client, EXAMPLE, "1-0-seat", "1111")))

    assert "<h2>A is unhorsed, so B wins.</h2>" in page
    assert "so left out (6)" in page


def test_taking_back_a_mend_that_ended_the_tilt_restores_every_later_roll(client):
    ended_early = mend(client, EXAMPLE, "1-0-seat", "1111")

    assert "Take back the mend" in text(client.get(ended_early))
    assert entries(step_back(client, ended_early)) == entries(EXAMPLE)


@pytest.mark.parametrize("seed", range(5))
def test_whatever_was_done_is_taken_back_in_turn_and_can_be_put_back(client, seed):
    chance, url = Random(seed), enter(client, EXAMPLE, "6")
    states = [entries(url)]
    for _ in range(8):
        page = text(client.get(url))
        slots = re.findall(r'name="mend" value="([^"]+)"', page)
        slot = chance.choice([*slots, *[""] * len(slots)])
        is_choosing = slot.endswith("manoeuvre") if slot else 'name="manoeuvre_0"' in page
        step = manoeuvres(chance.choice(["none", "braced"])) if is_choosing else {"by": "server"}
        if (after := mend(client, url, slot, step)) != url:
            url = after
            states.append(entries(url))

    for state in reversed(states[:-1]):
        url = step_back(client, url)
        assert entries(url) == state
    for state in states[1:]:
        url = re.search(r'href="([^"]+)">Put it back', text(client.get(url)))[1]
        assert entries(url) == state


def test_an_address_in_which_release_2_set_entries_aside_still_takes_them_in(client):
    sheets = f"/tilt/ride?{urlencode(SHEETS)}"
    url = f"{sheets}&spare=2-1-seat-123311&entries={FIRST_PASS}.aggressive.none.626463.6661"

    assert entries(enter(client, url, "6666")).endswith("6661.6666.123311")


def test_manoeuvres_are_mended_too(client):
    offered = text(client.get(f"{EXAMPLE}&mend=1-0-manoeuvre"))
    assert re.findall(r'value="(\w+)"[^>]* checked', offered) == ["none", "high_in_the_saddle"]

    mended = mend(client, EXAMPLE, "2-0-manoeuvre", manoeuvres("high_in_the_saddle"))

    assert entries(mended) == entries(EXAMPLE).replace("aggressive", "high_in_the_saddle")


def test_the_line_of_the_rules_is_a_link(client):
    assert re.search(r'<a [^>]*href="/rules#T9"[^>]*>T9, line 1</a>', text(client.get(EXAMPLE)))


def tied(passes):
    ranks = ("fighting", "animal_handling", "endurance")
    sheets = {f"{side}-{rank}": 1 for side in "ab" for rank in ranks}
    rulings = {"passes": 1, "damage_rank": "higher", "first": 0}
    return f"/tilt/ride?{urlencode(sheets | rulings)}&entries={'none.none.1.1.' * passes}"


def test_twice_the_passes_are_no_more_than_twice_the_work(client):
    def calls(passes):
        with cProfile.Profile() as profile:
            assert client.get(tied(passes)).status_code == 200
        return pstats.Stats(profile).total_calls

    calls(1)  # Templates are loaded once.
    assert calls(40) < 2.05 * calls(20)


def test_a_quick_tilt_has_a_limit_on_its_passes(client, monkeypatch):
    monkeypatch.setattr(tilt_address, "MOST_PASSES", 5)

    assert client.get(tied(5)).status_code == 200
    for refused in client.get(tied(6)), post(client, tied(5), **manoeuvres()):
        assert refused.status_code == 422
        assert "holds at most 5 passes" in text(refused)

"""Whatever the wrong person can fetch must be the same bytes, whichever manoeuvre is sealed."""

import re

import pytest
from django.test import Client

from campaign.services import history
from jousts.rules.tilt.manoeuvre import Manoeuvre
from jousts.services import bouts, tilts
from jousts.views import tilt_odds
from tests.hall.test_secrets import all_in_reach
from tests.jousts.tilt.cast import FIRST, SECOND
from tests.pages import text


@pytest.mark.parametrize("is_abandoned", [False, pytest.param(True, marks=pytest.mark.thorough)])
def test_one_sealed_manoeuvre_looks_like_any_other(
    game, control, lists, phone_of, monkeypatch, is_abandoned
):
    # Or a busy machine would have the odds ready only for the second look.
    monkeypatch.setattr(tilt_odds, "WAIT_SECONDS", 60)
    bout = game.start()
    history.undo(control, tilts.seal(control, bout, SECOND, 1, Manoeuvre.BRACED))
    tilts.seal(game.phone(game.soren), bout, SECOND, 1, Manoeuvre.BRACED)
    if is_abandoned:
        bouts.abandon(control, bout)
    clients = Client(), phone_of(game.maud)
    before = [all_in_reach(client, game) for client in clients]

    bout.tilt_entries.update(manoeuvre="aggressive")
    game.campaign.actions.filter(sentence__contains="Braced").update(sentence="Aggressive")

    assert [all_in_reach(client, game) for client in clients] == before


def test_only_its_maker_and_control_see_it_until_both_are_in(
    game, control, lists, laptop, phone_of, client
):
    bout = game.start()
    tilts.seal(game.phone(game.soren), bout, SECOND, 1, Manoeuvre.BRACED)

    assert "is sealed: <b>Braced" in text(phone_of(game.soren).get(game.url("ledger")))
    for path in ("desk", f"bouts/{bout.pk}"):
        page = text(laptop.get(game.url(path)))
        assert "Søren chose Braced" in page
        covers_and_choices = r'<details class="covered".*?</details>|<button name="manoeuvre".*?</b'
        assert "Braced" not in re.sub(covers_and_choices, "", page, flags=re.S)

    tilts.seal(control, bout, FIRST, 1, Manoeuvre.NONE)
    assert "Søren: Braced" in text(client.get(game.url("herald")))

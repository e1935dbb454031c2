"""What a hosted server tells, and allows, someone with no card and no address."""

import re
from datetime import timedelta
from itertools import count

import pytest
from django.test import Client
from django.utils import timezone

from campaign.models import Campaign, WrongCodes
from campaign.models.cast import CODE_LENGTH, CODE_LETTERS
from campaign.models.fields import NAME_LENGTH
from campaign.services import codes, setup
from tests.hall.tourney.riders import found_with, pasted
from tests.pages import post, text

ADDRESSES = (f"10.1.{n // 250}.{n % 250}" for n in count())


@pytest.fixture(autouse=True)
def hosted(settings):
    settings.HOSTED = True


@pytest.fixture
def few_guesses(monkeypatch):
    monkeypatch.setattr(codes, "WRONG_WITH_NO_NAME", 3)
    monkeypatch.setattr(codes, "WRONG_FOR_A_NAME", 2)


def join(code, **name):
    """Each time from a new address, as a guesser with many machines would."""
    return Client(REMOTE_ADDR=next(ADDRESSES)).post("/join", {"code": code, **name})


def gets_in(code, **name):
    return join(code, **name).status_code == 302


def test_no_campaign_is_listed_but_in_a_hall(game, client, laptop, settings):
    assert "spring" not in text(client.get("/")).lower()
    assert game.url() in text(laptop.get("/"))

    settings.HOSTED = False
    assert game.url("herald") in text(client.get("/"))


def test_what_is_made_in_the_browser_has_an_address_that_cannot_be_guessed(game, laptop):
    post(laptop, "/campaigns/new", name="x" * NAME_LENGTH)
    found_with(laptop, pasted=pasted(4))

    slugs = [one.slug for one in Campaign.objects.exclude(pk=game.campaign.pk)]
    assert len({re.fullmatch(r"\w+-([0-9a-f]{20})", slug)[1] for slug in slugs}) == 2
    assert max(map(len, slugs)) <= NAME_LENGTH


@pytest.mark.parametrize(
    "path", ["/", "/c/spring/herald", "/api/v1/campaigns/spring/bouts", "/tilt", "/nowhere"]
)
@pytest.mark.parametrize("is_hosted", [False, True])
def test_search_engines_are_kept_out(game, client, settings, path, is_hosted):
    settings.HOSTED = is_hosted

    assert client.get(path)["X-Robots-Tag"] == "noindex"


def test_when_the_wrong_codes_are_spent_a_card_needs_its_name_too(game, client, few_guesses):
    for _ in range(2):
        join("WRONG")
    assert gets_in(game.soren.code)
    join("WRONG")

    assert "Give the name too" in text(join(game.soren.code))
    assert 'name="name"' in text(client.get("/"))
    assert not gets_in(game.soren.code, name="")
    assert not gets_in(game.soren.code, name="Maud")
    assert gets_in(game.soren.code, name=" SØREN ")


def test_each_name_has_few_guesses_and_a_link_works_whatever_is_spent(game, client, few_guesses):
    answers = {name: [text(join("WRONG", name=name)) for _ in range(3)] for name in ("Maud", "Zed")}

    # So they do not tell which is a player's name.
    for each in answers.values():
        assert ["Too many wrong codes" in page for page in each] == [False, False, True]
    assert not gets_in(game.maud.code, name="maud.")
    assert gets_in(game.wren.code, name="Wren")
    assert client.get(f"/p/{game.maud.link}").status_code == 302


def test_a_card_printed_before_a_renaming_still_works(game, control):
    for name in ("Matilda", "Queen Matilda"):
        setup.edit(control, game.maud, {"name": name})

    assert gets_in(game.maud.code, name="Maud")


def test_right_codes_spend_nothing_so_a_hall_signs_in_from_one_address(game, few_guesses):
    answers = [Client().post("/join", {"code": game.maud.code}) for _ in range(301)]

    assert {answer.status_code for answer in answers} == {302}


def test_guesses_come_back_slowly_and_forgiven_names_are_forgotten(game, few_guesses, monkeypatch):
    join("WRONG", name="Zed")
    for _ in range(3):
        join("WRONG")
    later = timezone.now() + codes.ONE_FORGIVEN_EVERY
    monkeypatch.setattr(timezone, "now", lambda: later)

    assert gets_in(game.maud.code)
    join("WRONG")
    assert not gets_in(game.maud.code)
    assert WrongCodes.objects.count() == 1


def test_a_year_of_guessing_at_a_thousand_cards_has_under_one_chance_in_a_thousand():
    forgiven = timedelta(days=365) / codes.ONE_FORGIVEN_EVERY
    tries_at_each_card = codes.WRONG_WITH_NO_NAME + codes.WRONG_FOR_A_NAME + 2 * forgiven

    assert 1000 * tries_at_each_card / len(CODE_LETTERS) ** CODE_LENGTH < 0.001

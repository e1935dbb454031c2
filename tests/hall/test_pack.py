import re

import pytest
from django.template.loader import render_to_string
from django.utils.html import strip_tags

from campaign.hall.live.rendering import PanelId, render
from campaign.hall.live.state import CampaignState
from tests.pages import text

SLIPS = [f"slips-for-{kind}" for kind in ("papers", "orders", "loans", "notes", "bouts")]
# What is typed, picked or pressed. A hidden field is none of these.
FIELD = re.compile(r'<(?:input|select|textarea|button)\b(?![^>]*"hidden")[^>]*\sname="(\w+)"')


@pytest.fixture
def pack(game, laptop):
    return lambda query="", client=laptop: text(client.get(game.url(f"print?{query}")))


def words(html):
    return " ".join(strip_tags(html).split())


def parts(page):
    """By its id, each part that would print."""
    _, *found = re.split(r'<section class="pack-part" id="([\w-]+)">', page)
    return dict(zip(found[::2], found[1::2], strict=True))


def asked_by(page, kind):
    first_slip = parts(page)[f"slips-for-{kind}"].split('class="slip"')[1]
    return re.findall(r'data-asks="(\w+)"', first_slip)


def fields_of(page, form):
    """In the order that they are on the screen."""
    inside = page[re.search(form, page).end() :].partition("</form>")[0]
    return list(dict.fromkeys(FIELD.findall(inside)))


def test_it_opens_on_the_whole_pack_and_prints_only_what_is_ticked(pack):
    assert list(parts(pack())) == ["cards", "primer", "briefing", *SLIPS, "balances"]
    assert list(parts(pack("parts=balances&parts=primer"))) == ["primer", "balances"]
    assert parts(pack("primers=1")) == {}


def test_it_prints_as_many_as_are_asked_for_and_fills_the_last_sheet_of_slips(pack):
    page = pack("parts=slips&parts=primer&primers=3&papers=9&orders=0&loans=&notes=1")

    sheets = {name: part.count('class="leaf') for name, part in parts(page).items()}

    assert sheets == {"primer": 3, SLIPS[0]: 2, SLIPS[3]: 1, SLIPS[4]: 1}
    assert parts(page)[SLIPS[0]].count('class="slip"') == 16


@pytest.mark.parametrize(
    ("query", "sentence"),
    [("papers=401", "The most is 400."), ("primers=some", "Type a whole number")],
)
def test_a_number_that_will_not_do_is_named_and_nothing_prints(pack, query, sentence):
    page = pack(f"parts=slips&{query}")

    assert sentence in page
    assert parts(page) == {}


def test_an_organiser_prints_everything_but_the_cards(game, pack, organiser):
    asking = pack(f"parts=cards&player={game.maud.pk}", organiser)

    assert list(parts(pack("", organiser))) == ["primer", "briefing", *SLIPS, "balances"]
    assert "not something that you can print" in asking
    assert game.maud.code not in asking


def test_each_slip_asks_for_things_in_the_order_that_control_types_them(game, laptop, pack):
    game.to_the_lists()
    orders, late = (text(laptop.get(game.url(path))) for path in ("orders", "bouts/late"))
    lending = render(CampaignState(game.campaign), [slip := PanelId("jousters_slip", game.maud.pk)])
    whose = fields_of(orders, 'id="whose"')
    page = pack("parts=slips")

    assert asked_by(page, "papers") == whose + fields_of(orders, r'<form[^>]*id="papers"')
    assert asked_by(page, "orders") == whose + fields_of(orders, r'<form[^>]*id="order"')
    assert asked_by(page, "notes") == whose + fields_of(orders, r'<form[^>]*id="note"')
    assert asked_by(page, "loans") == whose + fields_of(lending[slip], r'<form[^>]*id="loan"')
    assert asked_by(page, "bouts") == fields_of(late, r'<form[^>]*/late"')


def test_the_players_sheet_follows_this_campaigns_settings_and_rulings(game, pack, phone_of):
    game.configure(planned_rounds=5, dawn_minutes=7, opening_renown=9, gifts_by_phone=False)
    game.rule(ties="both", cup_dice="challenge", most_dice=6)

    sheet = words(parts(pack("parts=primer"))["primer"])
    on_a_phone = words(text(phone_of(game.maud).get(game.url("how-to-joust"))))

    for said in ("5 rounds", "Dawn 7 minutes", "9 renown and 3 infamy", "through Control"):
        assert said in sheet
    for said in ("every token in the challenge, up to 6.", "After a tie, each rider removes a die"):
        assert said in sheet
        assert said in on_a_phone
    assert "At a tilt" not in sheet

    game.rule(offers_tilts=True)
    assert "At a tilt" in pack("parts=primer")


def test_the_briefing_is_the_one_on_a_referees_phone(pack):
    assert words(render_to_string("hall/referee/briefing.html")) in words(pack("parts=briefing"))


def test_balances_show_what_is_to_hand_and_what_is_in_escrow(game, pack):
    game.to_the_lists()
    game.start(2)

    page = words(pack("parts=balances"))

    assert "Spring, round 1, High Noon" in page
    assert "Maud Ashgrove · Someone Also 2 renown in escrow 1 3" in page
    assert "Wren Corvane · Someone 3 3" in page
    assert "River Pact 0 0" in page

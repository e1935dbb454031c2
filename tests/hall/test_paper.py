from django.utils.html import strip_tags

from jousts.forms.bouts import LateForm
from tests.pages import text


def words(response):
    return " ".join(strip_tags(text(response)).split())


def test_each_slip_asks_for_all_that_a_bout_from_paper_needs(game, laptop):
    slips = text(laptop.get(game.url("slips"))).split('class="slip"')[1:]
    form = LateForm(game.campaign)
    asked = [field.label for field in form] + [said for _, said in form.fields["ending"].choices]

    assert len(slips) == 4
    assert all(label in slip for slip in slips for label in asked)


def test_balances_show_what_is_to_hand_and_what_is_in_escrow(game, laptop):
    game.to_the_lists()
    game.start(2)

    page = words(laptop.get(game.url("balances")))

    assert "Spring, round 1, High Noon" in page
    assert "Maud Ashgrove · Someone Also 2 renown in escrow 1 3" in page
    assert "Wren Corvane · Someone 3 3" in page
    assert "River Pact 0 0" in page

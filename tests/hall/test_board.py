import re

import pytest

from campaign.hall.live.state import CampaignState
from campaign.hall.screens.board.panels import board
from campaign.rules.wording import table_line, table_name
from campaign.services import cast_changes
from campaign.services.battlefield import battles
from jousts.rules.cups import Claim
from jousts.rules.sides import Side
from jousts.services import bouts, cups, replies
from tests import source
from tests.jousts import at_the_table
from tests.pages import post, text


@pytest.fixture(scope="module", autouse=True)
def jousts(shared_game):
    """Maud, Søren, Yelena and Jérôme at Millford. Osric and Wren at Oakmoor."""
    game = shared_game
    game.advance()
    millford = game.announce(table="3")
    venue = game.region("Oakmoor")
    oakmoor = game.announce(house=game.corvane, venue=venue, hosts=[game.osric, game.wren])
    replies.attend(game.control, millford, [game.soren, game.yelena, game.jerome])
    game.advance_to("high_noon")
    return millford, oakmoor


@pytest.fixture
def read(game, laptop):
    def words(path="board"):
        page = text(laptop.get(game.url(path))).partition("<main")[2]
        return " ".join(re.sub(r"<[^>]+>", " ", page).split())

    return words


def keys(game):
    jousts = board.board(CampaignState(game.campaign), [0])[0]["jousts"]
    return {row.bout.pk: row.key for joust, _ in jousts for row in joust.bouts}


def test_it_says_who_is_where_and_who_referees(game, control, read):
    game.win(1, game.maud, game.yelena)
    game.hand_over(1, game.osric, game.wren)
    cast_changes.hold(control, game.jerome, "captive")
    battle = game.attack("Crow's Rest")
    assert "Battle for Saltmarsh not revealed 1 summoned" in read()
    assert "is recording" not in read().partition("Battle for")[2].partition("victor")[0]
    battles.reveal(control, battle)

    shown = read()

    assert "Millford Table 3 Free Maud Summoned Søren Held Jérôme Unhorsed Yelena" in shown
    assert "Osric v Wren Pass 1 Riders keep score" in shown
    assert "Battle for Saltmarsh 1–2 1 summoned Ada is recording" in shown
    assert re.search("Maud is the victor .* Maud stays on V Put right", shown)


def test_it_narrows_to_one_joust_and_an_old_joust_narrows_nothing(game, jousts, read):
    game.start()
    game.start(1, game.osric, game.wren)

    assert "Søren" not in read(f"board?joust={jousts[1].pk}")
    assert "Osric v Wren" in read(f"board?joust={jousts[1].pk}")
    assert read("board?joust=999") == read()


def test_a_bout_keeps_its_key_and_the_next_takes_the_first_that_is_free(game, control):
    first, second = game.start(), game.start(1, game.osric, game.wren)
    bouts.abandon(control, first)
    assert keys(game) == {second.pk: "e"}

    third = game.start()
    assert keys(game) == {second.pk: "e", third.pk: "b"}


def test_no_bout_has_a_key_that_does_anything_else():
    templates = (source.ROOT / "templates").rglob("*.html")
    used = {key for path in templates for key in re.findall(r'data-key="(\w)"', path.read_text())}

    assert {"u", "y"} <= used
    assert (used | {"a", "l"}).isdisjoint(board.BOUT_KEYS)


def test_it_gives_the_time_at_which_each_queued_bout_should_end(game, control, laptop):
    at_the_table.award_pass(control, game.start(), Side.CHALLENGER)
    game.agree(game.yelena, game.jerome, 2)

    # 5.16 passes are left of the one, and 14 of the other, at 25 seconds each.
    assert 'data-ends-in="479 "' in text(laptop.get(game.url("board")))


def test_the_victor_stays_on_against_their_first_ready_pair(game, read):
    game.agree(game.yelena, game.jerome)
    game.agree(game.jerome, game.maud)
    bout = game.win()

    assert read(f"bouts/{bout.pk}").count("Stays on: Jérôme against Maud V") == 2


def test_two_riders_are_queued_from_the_pick_even_while_one_is_riding(game, laptop, read):
    game.start()
    riders = {"challenger": game.yelena.pk, "challenged": game.maud.pk}

    post(laptop, game.url("bouts/challenge"), **riders, renown=1, deed="queue")

    assert "Then Yelena v Maud · waits: Maud is riding" in read()


def test_dice_are_drawn_blank_with_a_gap_for_each_one_won(game, control, client):
    at_the_table.award_pass(control, game.start(2), Side.CHALLENGER)

    page = text(client.get(game.url("herald"))).partition("<main")[2]

    assert (page.count("die left"), page.count("die removed"), page.count('"face ')) == (7, 1, 0)


def test_a_result_gives_both_tokens_even_when_one_is_nothing(game, read):
    assert "Søren now has 0 renown and 3 infamy." in read(f"bouts/{game.win(3).pk}")


@pytest.mark.parametrize(
    ("label", "name", "line"),
    [
        ("3", "Table 3", "Table 3"),
        ("B2", "Table B2", "Table B2"),
        ("Table 1", "Table 1", "Table 1"),
        ("By the stage", "By the stage", "Table: By the stage"),
        ("", "", ""),
    ],
)
def test_a_table_is_called_a_table_once(label, name, line):
    assert (table_name(label), table_line(label)) == (name, line)


def test_a_riders_first_help_is_short_and_follows_the_rulings(game, phone_of):
    game.rule(ties="both")
    phone = phone_of(game.maud)

    page = text(phone.get(game.url("how-to-joust"))).partition("<main")[2].partition("</main")[0]

    assert game.url("how-to-joust") in text(phone.get(game.url("ledger")))
    assert "each rider removes a die" in page
    assert len(re.sub(r"<[^>]+>", " ", page).split()) < 250


def test_a_seal_by_phone_is_no_longer_news_once_its_pass_is_over(game, control, read):
    bout = game.start()
    cups.seal(game.phone(game.maud), bout, Side.CHALLENGER, 1, Claim(1, 1))
    assert "Maud has sealed by phone" in read(f"bouts/{bout.pk}")

    at_the_table.award_pass(control, bout, None)

    assert "sealed by phone" not in read(f"bouts/{bout.pk}")

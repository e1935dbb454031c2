import pytest

from campaign.services import history, papers
from jousts.rules.cups import Claim
from jousts.rules.sides import Side
from jousts.services import cups, hosting, replies
from tests.hall.chronicle.reading import summaries, unfolded
from tests.jousts import at_the_table
from tests.pages import text


@pytest.fixture
def is_covered(game, organiser):
    return lambda line: f'id="cover-{line.pk}"' in text(organiser.get(game.url("history")))


def test_a_reply_and_its_undoing_are_covered_until_high_noon(game, control, is_covered, laptop):
    game.advance()
    joust = game.announce()
    undoing = history.undo(control, replies.decline(control, joust, [game.wren]))
    reply = replies.attend(game.phone(game.soren), joust, [game.soren])

    log = unfolded(laptop.get(game.url("history"))).partition('id="round-1"')[2]
    assert "Søren" not in log.partition('id="round-0"')[0]
    assert is_covered(undoing)

    game.advance_to("high_noon")
    assert not is_covered(reply)
    assert not is_covered(undoing)
    game.advance_to("dawn")
    assert not is_covered(reply)


def test_a_claim_is_covered_until_the_cups_are_lifted(game, control, is_covered):
    game.to_the_lists()
    bout = game.start(2)
    claim = cups.seal(control, bout, Side.CHALLENGER, 1, Claim(1, 4))
    cups.seal(control, bout, Side.CHALLENGED, 1, Claim(1, 4))
    assert is_covered(claim)

    lifting = at_the_table.lift(control, bout, (1, 0))
    assert not is_covered(claim)

    history.undo(control, lifting)
    assert is_covered(claim)


def test_papers_stay_covered_after_high_noon_but_not_from_their_player(
    game, control, is_covered, phone_of
):
    game.advance()
    travel = papers.travel(control, game.wren, game.millford)
    game.advance_to("high_noon")

    assert is_covered(travel)
    assert travel.sentence in unfolded(phone_of(game.wren).get(game.url("ledger/history")))


def test_a_summary_does_not_quote_an_overruling_that_is_still_secret(game, control, laptop):
    game.advance()
    joust = game.joust(hosting.announce(control, game.terms(everyone=False, houses=[game.corvane])))
    game.overrule(replies.attend, joust, [game.soren])

    [summary] = summaries(laptop.get(game.url("history")))
    assert "still secret" in summary
    assert "Søren" not in summary

    game.advance_to("high_noon")
    assert "Søren" in summaries(laptop.get(game.url("history")))[0]


def test_an_overruling_that_quotes_an_order_is_covered_until_high_noon(game, laptop):
    game.advance()
    game.attack("Millford", players=[game.maud])
    game.overrule(hosting.announce, game.terms(), match="in the attack on Saltmarsh")

    page = laptop.get(game.url("history"))
    assert "proclaims a joust" in unfolded(page)
    assert "in the attack on Saltmarsh" in text(page)
    assert "in the attack" not in unfolded(page)
    assert "Control's ruling" not in unfolded(page)

    game.advance_to("high_noon")
    assert "in the attack on Saltmarsh" in unfolded(laptop.get(game.url("history")))


def test_the_muster_says_that_papers_stay_secret(game, laptop):
    game.advance()

    assert "stays secret, even after High Noon" in text(laptop.get(game.url("muster")))

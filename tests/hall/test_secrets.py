"""Whatever the wrong person can fetch must be the same bytes with the secret as without it."""

import re

import pytest
from django.test import Client

from campaign.models import Dispatch
from campaign.rules.dispatches import Sort
from campaign.rules.tokens import Tokens
from campaign.services import awards, dispatches, gifts, history, papers
from jousts.rules.cups import Claim
from jousts.rules.sides import Side
from jousts.services import cups, hosting, replies, scorekeeping
from tests.pages import post, text
from tests.routes import routes

# A revision says only that something happened. The token is masked afresh for every page,
# and a page to print gives the time.
VARYING = re.compile(
    r'data-revision="\d+"|"(revision|now)": \d+|name="csrfmiddlewaretoken" value="\w+"|stood on .*'
)


def all_in_reach(client, game):
    """Of this campaign. An address that names none, but for the list of them, shows none."""
    reachable = (r for r in routes() if r.access in ("anyone", "player"))
    paths = ["/", *(r.path(game.campaign.slug) for r in reachable if "<slug:slug>" in r.pattern)]
    paths += [game.url(f"ledger/history?player={p.pk}") for p in (game.maud, game.soren)]
    return {path: VARYING.sub("", text(client.get(path))) for path in paths}


@pytest.fixture
def unchanged_for(game, phone_of, laptop):
    """Take what a stranger, these players and Control's own Herald can see. Returns the check."""

    def look(clients):
        yield VARYING.sub("", text(laptop.get(game.url("herald"))))
        for client in clients:
            yield all_in_reach(client, game)

    def watch(*players):
        clients = [Client(), *map(phone_of, players)]
        before = list(look(clients))
        return lambda: all(then == now for then, now in zip(before, look(clients), strict=True))

    return watch


@pytest.mark.thorough
def test_a_draft_leaves_no_trace(game, control, unchanged_for, phone_of):
    game.advance()
    unchanged = unchanged_for(game.maud, game.soren)

    draft = game.joust(hosting.draft(control, game.terms()))

    assert unchanged()
    reply = post(phone_of(game.soren), game.url(f"ledger/jousts/{draft.pk}/reply"), attending="yes")
    assert reply.status_code == 404


@pytest.mark.thorough
def test_a_reply_and_its_undoing_leave_no_trace_until_high_noon(game, control, unchanged_for):
    game.advance()
    joust = game.announce()
    unchanged = unchanged_for(game.maud, game.yelena)

    history.undo(control, replies.decline(control, joust, [game.wren]))
    replies.attend(game.phone(game.soren), joust, [game.soren])
    assert unchanged()

    noon = game.advance_to("high_noon")
    assert not unchanged()
    assert noon.details == ["Attending the joust at Millford: Søren."]


def test_a_player_sees_their_own_reply_and_not_a_housemates(game, control, phone_of):
    game.advance()
    replies.attend(control, game.announce(), [game.soren, game.yelena])

    phone = phone_of(game.soren)

    assert "You are attending" in text(phone.get(game.url("ledger")))
    assert "will attend" not in text(phone.get(game.url("ledger/history")))


@pytest.mark.thorough
def test_a_loan_and_an_order_leave_no_trace_for_those_they_do_not_name(
    game, unchanged_for, phone_of
):
    game.advance()
    game.announce()
    unchanged = unchanged_for(game.soren, game.jerome)
    game.lend("Millford", game.piers)
    lender = phone_of(game.maud)
    seen_by_the_lender = all_in_reach(lender, game)

    game.attack("Millford", "Crow's Rest")

    assert unchanged()
    assert all_in_reach(lender, game) == seen_by_the_lender
    assert game.advance_to("high_noon").details == [
        "Maud's Millford banner is lent to Piers.",
        "Ashgrove attacks Saltmarsh: Piers, with 2 banners.",
    ]


@pytest.mark.thorough
def test_papers_leave_no_trace_even_after_high_noon(game, control, unchanged_for):
    game.advance_to("high_noon")
    papers.travel(control, game.wren, game.millford)
    unchanged = unchanged_for(game.maud, game.soren)

    history.undo(control, papers.travel(control, game.piers, game.saltmarsh))
    papers.travel(control, game.piers, game.millford)

    assert unchanged()


@pytest.mark.thorough
def test_nor_does_anything_sent_to_the_inbox_or_its_answer(game, control, unchanged_for, phone_of):
    game.advance()
    unchanged, piers = unchanged_for(game.jerome, game.soren), phone_of(game.piers)
    order = {"region": game.saltmarsh.pk, "players": [game.piers.pk, game.jerome.pk]}

    assert post(piers, game.url("ledger/send/order"), **order).status_code == 200
    dispatches.send(game.phone(game.piers), game.piers, Sort.NOTE, {"words": "A Gambit"})
    dispatches.respond(control, Dispatch.objects.last(), "Granted")

    assert unchanged()


def test_an_attacker_does_not_learn_whose_banner_another_carries(game, phone_of):
    game.advance()
    game.announce()
    game.lend("Millford", game.piers)
    game.attack("Millford", "Fen")

    pages = "".join(all_in_reach(phone_of(game.jerome), game).values())

    assert "Ashgrove attacks Saltmarsh" in pages
    assert "Millford banner" not in pages


def test_one_count_looks_like_any_other_until_both_riders_have_counted(game, unchanged_for):
    game.to_the_lists()
    bout, soren = game.hand_over(2), game.phone(game.soren)
    cups.seal(game.phone(game.maud), bout, Side.CHALLENGER, 1, Claim(1, 1))
    cups.seal(soren, bout, Side.CHALLENGED, 1, Claim(1, 1))
    cups.say_count(soren, bout, Side.CHALLENGED, 1, 0)
    unchanged = unchanged_for(game.maud, game.yelena)

    bout.counts.update(showing=3)
    bout.claims.filter(side=Side.CHALLENGED).update(count=4, face=6)
    his = game.campaign.actions.filter(kind="pass", recorded_by="Søren")
    his.update(sentence="4 × 6, and 3 showing", entered={"showing": ["3"]})

    assert unchanged()


@pytest.mark.thorough
def test_one_sealed_claim_looks_like_any_other(game, control, unchanged_for, phone_of):
    game.to_the_lists()
    bout = game.start(2)
    cups.seal(control, bout, Side.CHALLENGED, 1, Claim(1, 1))
    unchanged = unchanged_for(game.maud, game.yelena)

    bout.claims.update(count=4, face=6)
    game.campaign.actions.filter(kind="pass").update(sentence="4 × 6", entered={"face": ["6"]})

    assert unchanged()
    assert "Your claim is sealed: <b>4 ×</b>" in text(phone_of(game.soren).get(game.url("ledger")))


def test_the_desk_and_table_keep_secrets_under_covers(game, control, laptop):
    def uncovered(path):
        page = text(laptop.get(game.url(path)))
        # A list to choose from names everyone.
        return re.sub(r"</summary>.*?</details>|<select.*?</select>", "", page, flags=re.S)

    game.advance()
    joust = game.announce()
    hosting.draft(control, game.terms(venue=game.region("Fen")))
    replies.attend(game.phone(game.soren), joust, [game.soren])
    game.attack("Crow's Rest", target=game.region("Oakmoor"))
    assert "Søren" in text(laptop.get(game.url("desk")))
    assert not re.search("Søren|at Fen|Oakmoor", uncovered("desk") + uncovered("table"))

    game.advance_to("high_noon")
    bout = game.start(2)
    cups.seal(control, bout, Side.CHALLENGED, 1, Claim(4, 6))
    assert "4 ×" not in uncovered(f"bouts/{bout.pk}") + uncovered("desk")

    scorekeeping.hand_over(control, bout, to_riders=True)
    cups.seal(control, bout, Side.CHALLENGER, 1, Claim(4, 6))
    cups.say_count(control, bout, Side.CHALLENGER, 1, 3)
    assert not re.search("4 ×|counted 3", uncovered(f"bouts/{bout.pk}") + uncovered("desk"))


@pytest.mark.thorough
def test_hidden_standings_give_nothing_away(game, control, unchanged_for, laptop, client):
    game.configure(standings_hidden=True)
    unchanged = unchanged_for(game.maud)

    awards.award(control, [game.soren, game.corvane], Tokens(7), "A feast")
    gifts.give(control, game.soren, game.wren, Tokens(1))

    assert unchanged()
    assert client.get("/api/v1/campaigns/spring/standings").status_code == 403
    assert "+6" in text(laptop.get(game.url("standings")))

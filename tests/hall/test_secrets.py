"""Whatever the wrong person can fetch must be the same bytes with the secret as without it."""

import re

import pytest
from django.test import Client

from campaign.models import Dispatch
from campaign.rules.banners import Custody
from campaign.rules.battles import Army
from campaign.rules.dispatches import Sort
from campaign.rules.tokens import Tokens
from campaign.services import awards, dispatches, gifts, history, papers
from campaign.services.battlefield import battles, orders, sides
from jousts.rules.cups import Claim
from jousts.rules.sides import Side
from jousts.rules.tilt.manoeuvre import Manoeuvre
from jousts.services import cups, hosting, replies, scorekeeping, sheets, tilts
from tests.hall.secrecy import VARYING, all_in_reach
from tests.jousts.tilt.cast import B
from tests.pages import post, text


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
        "Ashgrove attacks Saltmarsh.",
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


@pytest.mark.thorough
def test_the_hall_learns_nothing_of_a_battles_sides_until_it_is_revealed(
    game, control, unchanged_for
):
    game.to_the_lists()
    game.lend("Millford", game.piers)
    battle = game.attack("Fen", base=game.region("Fen"), expected=[game.wren])
    # A lender, an expected supporter, and the defender.
    unchanged = unchanged_for(game.maud, game.wren, game.soren)

    sides.join(
        control, battle, Army.ATTACK, [], [game.banner("Millford"), game.banner("Crow's Rest")]
    )
    battles.mark_present(control, battle, game.piers)
    battles.mark_came(control, battle, [game.piers], came=True)
    battles.add_points(control, battle, Army.ATTACK, 2, "A ford")
    battles.give_initiative(control, battle, Army.ATTACK)
    orders.infiltrate(control, battle, is_infiltrating=True)
    orders.count_objectives(control, battle, 2)
    history.undo(control, sides.take_off(control, battle, game.jerome))
    assert unchanged()

    battles.reveal(control, battle)
    assert not unchanged()


@pytest.mark.thorough
def test_nor_do_the_attackers_learn_of_a_defence_that_summons_nobody(game, control, unchanged_for):
    game.to_the_lists()
    game.lend("Eel Weir", game.wren, Custody.MINDED)
    battle = game.attack("Fen")
    unchanged = unchanged_for(game.jerome, game.yelena)

    sides.join(control, battle, Army.DEFENCE, [], [game.banner("Eel Weir")])
    battles.add_points(control, battle, Army.DEFENCE, 2, "Walls")

    assert unchanged()


def test_an_attack_that_is_called_off_cannot_be_found_by_who_was_in_it(game, control, phone_of):
    game.to_the_lists()
    orders.withdraw(control, game.attack("Crow's Rest"))
    history_page = game.url("ledger/history")

    assert "called off" in text(phone_of(game.wren).get(history_page))
    assert "called off" not in text(
        phone_of(game.wren).get(history_page, {"player": game.piers.pk})
    )


@pytest.mark.thorough
def test_one_sealed_manoeuvre_looks_like_any_other(game, control, unchanged_for, phone_of):
    for player in (game.maud, game.soren):
        sheets.write(control, player, B)
    game.to_the_lists(format="tilt")
    bout = game.hand_over()
    tilts.seal(game.phone(game.soren), bout, Side.CHALLENGED, 1, Manoeuvre.NONE)
    unchanged = unchanged_for(game.maud, game.yelena)

    bout.tilt_entries.update(manoeuvre=Manoeuvre.BRACED)
    game.campaign.actions.filter(kind="pass").update(sentence="Braced")

    assert unchanged()
    assert "is sealed: <b>Braced</b>" in text(phone_of(game.soren).get(game.url("ledger")))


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
    his.update(sentence="4 × 6, and 3 showing")

    assert unchanged()


@pytest.mark.thorough
def test_one_sealed_claim_looks_like_any_other(game, control, unchanged_for, phone_of):
    game.to_the_lists()
    bout = game.start(2)
    cups.seal(control, bout, Side.CHALLENGED, 1, Claim(1, 1))
    unchanged = unchanged_for(game.maud, game.yelena)

    bout.claims.update(count=4, face=6)
    game.campaign.actions.filter(kind="pass").update(sentence="4 × 6")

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

    scorekeeping.hand_over(game.sure, bout, to_riders=True)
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
    assert "+6" in text(laptop.get(game.url("history")))

"""Orders, jousts and notes from phones (B1, C6)."""

import re
from io import BytesIO

import pytest
from django.urls import reverse
from openpyxl import load_workbook

from campaign.models import Battle, Dispatch
from campaign.rules.battles import Army
from campaign.services import history, papers
from campaign.services.battlefield import orders, sides
from campaign.services.battlefield.orders import Plan
from jousts.models import Joust
from jousts.services import hosting, replies
from tests.hall.secrecy import all_in_reach
from tests.pages import errors, post, text


@pytest.fixture
def piers(game, phone_of):
    game.advance()
    return phone_of(game.piers)


@pytest.fixture
def send_order(game, piers):
    def send(**changes):
        order = {
            "region": game.saltmarsh.pk,
            "base": game.millford.pk,
            "players": [game.piers.pk, game.osric.pk],
            "banners": game.banner("Crow's Rest").pk,
            "holder": game.maud.pk,
            "objectives": "Burn the mill",
        }
        return post(piers, game.url("ledger/send/order"), **order | changes)

    return send


@pytest.fixture
def decide(game, laptop):
    """What Control does with the latest to arrive."""
    return lambda verb, **fields: post(
        laptop, game.url(f"inbox/{Dispatch.objects.last().pk}/{verb}"), **fields
    )


def inbox(game, laptop):
    return text(laptop.get(game.url("inbox")))


def sent(game, phone):
    return text(phone.get(game.url("ledger/send")))


def test_an_order_binds_nobody_until_it_is_accepted_whole(game, laptop, piers, send_order, decide):
    send_order()
    assert not Battle.objects.exists()
    assert "Waiting for Control" in sent(game, piers)
    assert "Piers, with 1 banner." in inbox(game, laptop)
    assert "Expected, and not bound: Osric." in inbox(game, laptop)

    decide("accept")

    [fight] = game.battlefield.fights.values()
    order = fight.order
    assert (order.house, order.base, order.holder) == (game.ashgrove, game.millford, game.maud)
    assert order.objectives == ["Burn the mill"]
    assert [str(row.banner) for row in fight.sides[0].banners] == ["Crow's Rest banner"]
    assert "<b>Accepted</b>" in sent(game, piers)
    assert "Nothing is waiting" in inbox(game, laptop)


def test_an_order_says_who_is_not_at_its_base(game, control, laptop, send_order):
    send_order()
    assert "Not there" not in inbox(game, laptop)

    papers.travel(control, game.piers, game.millford)
    papers.travel(control, game.osric, game.region("Fen"))

    assert "Not there, by the papers so far: Osric." in inbox(game, laptop)


def test_two_controls_who_both_accept_make_one_battle(send_order, decide):
    send_order()
    decide("accept")

    assert "already been dealt with" in text(decide("accept"))
    assert Battle.objects.count() == 1


def test_undoing_the_acceptance_puts_it_back_in_the_inbox(
    game, control, laptop, send_order, decide
):
    send_order()
    decide("accept")

    history.undo(control, game.campaign.actions.last())

    assert "Ashgrove attacks Saltmarsh" in inbox(game, laptop)


def test_a_jousting_supporter_is_flagged_to_control_and_not_to_the_sender(
    game, control, laptop, piers, send_order, decide
):
    replies.attend(control, game.announce(), [game.osric])

    assert send_order().status_code == 200

    assert "cannot attack" not in sent(game, piers)
    assert "Osric is jousting at Millford, so cannot attack" in inbox(game, laptop)
    assert decide("accept").status_code == 200
    assert "cannot attack" not in sent(game, piers)


def test_naming_a_supporter_tells_them_nothing_and_binds_them_to_nothing(
    game, control, phone_of, send_order, decide
):
    joust, osric = game.announce(), phone_of(game.osric)
    before = all_in_reach(osric, game)
    send_order()
    decide("accept")

    assert all_in_reach(osric, game) == before
    assert game.whereabouts("Oakmoor").is_free
    replies.attend(game.phone(game.osric), joust, [game.osric])


def test_expected_supporters_join_at_the_table_but_a_jouster_is_refused_there(
    game, control, laptop, send_order, decide
):
    send_order(players=[one.pk for one in (game.piers, game.jerome, game.wren, game.osric)])
    decide("accept")
    replies.attend(control, game.announce(), [game.osric])
    game.advance_to("high_noon")
    table = game.url(f"battles/{Battle.objects.get().pk}")

    def tap(form_id):
        form = re.search(f'<form id="{form_id}".*?</form>', text(laptop.get(table)), re.S)[0]
        fields = re.findall(r'name="(\w+)" value="(\d+)"', form)
        posted = {name: [v for n, v in fields if n == name] for name, _ in fields}
        return post(laptop, f"{table}/join", **posted)

    assert "Osric is jousting at Millford, so cannot attack" in text(
        tap(f"expected-{game.osric.pk}")
    )
    tap("all-expected")

    [fight] = game.battlefield.fights.values()
    assert str(fight.sides[0]) == "Piers, Jérôme and Wren, with 3 banners"


def test_opening_an_order_to_edit_it_keeps_its_supporters_expected(game, laptop, send_order):
    send_order()

    form = laptop.get(game.url(f"battles?dispatch={Dispatch.objects.get().pk}")).context["form"]

    assert form["players"].value() == [str(game.piers.pk)]
    assert form["expected"].value() == [str(game.osric.pk)]


@pytest.mark.parametrize(
    ("befalls", "fate"),
    [
        (lambda game, battle: orders.withdraw(game.control, battle), "Called off"),
        (
            lambda game, battle: sides.take_off(game.control, battle, game.piers),
            "Going ahead without you",
        ),
        (
            lambda game, battle: orders.amend(
                game.sure, battle, Plan(game.region("Eel Weir"), game.ashgrove)
            ),
            "Turned against Eel Weir",
        ),
    ],
)
def test_what_a_phone_says_of_an_order_follows_the_order(
    game, control, piers, send_order, decide, befalls, fate
):
    send_order()
    decide("accept")

    action = befalls(game, Battle.objects.get())
    assert f"<b>{fate}</b>" in sent(game, piers)

    history.undo(control, action)
    assert "<b>Accepted</b>" in sent(game, piers)


def test_and_follows_its_verdict_even_when_that_is_put_right(game, piers, send_order, decide):
    send_order()
    decide("accept")
    game.advance_to("high_noon")
    game.close(battle := Battle.objects.get(), Army.ATTACK, {}, game.piers)
    assert "<b>Fought, and won</b>" in sent(game, piers)

    game.void(battle)

    assert "<b>Called off</b>" in sent(game, piers)


def test_what_a_phone_says_of_a_joust_follows_the_joust(game, control, piers, decide):
    terms = {"venue": game.millford.pk, "hosts": game.piers.pk, "everyone": "on", "format": "cups"}
    post(piers, game.url("ledger/send/joust"), **terms)
    decide("accept", deed="draft")
    assert "<b>Accepted as a draft</b>" in sent(game, piers)

    dropped = hosting.cancel(control, joust := Joust.objects.get())
    assert "<b>Dropped</b>" in sent(game, piers)

    history.undo(control, dropped)
    hosting.announce(control, game.terms(), joust)
    assert "<b>Announced</b>" in sent(game, piers)

    hosting.cancel(control, joust)
    assert "<b>Called off</b>" in sent(game, piers)


def test_a_note_from_paper_and_what_came_of_it_are_for_control_alone(
    game, laptop, organiser, piers, decide
):
    def notes(client):
        book = load_workbook(
            BytesIO(client.get(reverse("export-workbook", args=["spring"])).content)
        )
        return list(book["Notes"].values)[1:] if "Notes" in book else None

    post(laptop, game.url("inbox/note"), player=game.piers.pk, words="=A Gambit")
    decide("respond", words="Granted")
    decide("outcome", outcome="The mill burned")

    assert "=A Gambit" in sent(game, piers)
    assert 'value="The mill burned"' in inbox(game, laptop)
    assert "burned" not in "".join(all_in_reach(piers, game).values())
    assert "burned" not in text(organiser.get(game.url("history")))
    assert notes(laptop) == [
        (1, "Piers", "Ashgrove", "=A Gambit", "Granted", None, "The mill burned")
    ]
    assert notes(organiser) is None


def test_an_order_can_be_edited_or_returned(game, laptop, piers, send_order, decide):
    send_order()
    editing = game.url(f"battles/new?dispatch={Dispatch.objects.get().pk}")
    assert 'value="Burn the mill"' in text(laptop.get(editing.replace("/new", "")))
    post(laptop, editing, region=game.saltmarsh.pk, players=game.piers.pk)
    assert "Accepted, as Control edited it" in sent(game, piers)

    send_order(region=game.region("Eel Weir").pk)
    decide("respond", words="Too far")

    assert "<b>Returned</b>: <q>Too far</q>" in sent(game, piers)
    assert Battle.objects.count() == 1


def test_an_order_lapses_with_its_round(game, laptop, piers, send_order, decide):
    send_order()
    game.advance_to("high_noon")
    assert "closed at High Noon" in text(send_order(objectives=""))

    game.advance_to("dawn")

    assert "Nothing is waiting" in inbox(game, laptop)
    assert "Not taken up" in sent(game, piers)
    assert "was for round 1" in text(decide("accept"))


def test_a_phone_commits_nobody_elses_banner_and_sends_nothing_twice(game, send_order):
    assert "only banners that you have" in text(send_order(banners=game.banner("Fen").pk))
    send_order()

    assert "Control already has that battle order" in text(send_order())
    assert Dispatch.objects.count() == 1


@pytest.mark.parametrize(("deed", "jousters"), [("announce", 1), ("draft", 0)])
def test_a_proposed_joust_is_announced_or_drafted(game, piers, decide, deed, jousters):
    terms = {"venue": game.millford.pk, "hosts": game.piers.pk, "everyone": "on", "format": "cups"}
    post(piers, game.url("ledger/send/joust"), **terms)
    assert not Joust.objects.exists()

    decide("accept", deed=deed)

    assert Joust.objects.count() == 1
    assert len(game.round_jousts.joust_of) == jousters
    assert ("Accepted as a draft" in sent(game, piers)) == (deed == "draft")


def test_a_note_is_for_control_and_its_sender_alone(game, laptop, organiser, piers, decide):
    post(piers, game.url("ledger/send/note"), words="<b>Poison</b> the well")
    assert b"&lt;b&gt;Poison&lt;/b&gt; the well" in laptop.get(game.url("inbox")).content

    decide("respond", words="The well is dry")

    assert "The well is dry" in sent(game, piers)
    for path in ("history", "history/print", "desk", "inbox"):
        assert "well" not in text(organiser.get(game.url(path)))
    assert "well" not in str(list(game.campaign.actions.values("sentence", "details", "cover")))


def test_a_kept_note_comes_back_in_its_round(game, laptop, piers, decide):
    post(piers, game.url("ledger/send/note"), words="An ambush")
    assert errors(decide("keep", round=1)) == {"round": "Name a round after round 1."}

    decide("keep", round=2)
    assert "1 kept for a later round" in inbox(game, laptop)
    assert "Kept for round 2" in sent(game, piers)

    game.advance_to("dawn")
    assert "A note from Piers" in inbox(game, laptop)
    assert "kept for a later round" not in inbox(game, laptop)


def test_notes_have_a_size_and_a_rate(game, piers):
    def note(words):
        return post(piers, game.url("ledger/send/note"), words=words)

    assert "words" in errors(note("x" * 501))
    assert note("x\r\n" * 249 + "xx").status_code == 200
    assert [note(number).status_code for number in range(5)] == [200, 200, 200, 200, 422]

    game.advance_to("dawn")
    assert note("Again").status_code == 200


def test_keeping_a_note_sends_the_answer_that_was_typed(game, laptop, piers, decide):
    post(piers, game.url("ledger/send/note"), words="An ambush")

    decide("keep", round=2, words="Wait for the fog")

    assert "<q>Wait for the fog</q>" in sent(game, piers)
    assert "already kept for round 2" in text(decide("keep", round=2))
    game.advance_to("dawn")
    assert "Answered so far:</b> <q>Wait for the fog</q>" in inbox(game, laptop)


def test_what_was_dealt_with_can_be_read_again(game, laptop, piers, decide):
    post(piers, game.url("ledger/send/note"), words="An ambush")
    assert "Dealt with" not in inbox(game, laptop)

    decide("respond", words="It fails")

    _, dealt_with = inbox(game, laptop).split("Dealt with (1)")
    assert "An ambush" in dealt_with
    assert "<q>It fails</q>" in dealt_with


@pytest.fixture
def edit_order(game, laptop, send_order):
    """Control opens Piers's order in their own form, and takes it with these changes."""

    def edit(**changes):
        send_order()
        order = {
            "region": game.saltmarsh.pk,
            "base": game.millford.pk,
            "players": game.piers.pk,
            "expected": game.osric.pk,
            "house": game.ashgrove.pk,
            "banners": game.banner("Crow's Rest").pk,
            "holder": game.maud.pk,
            "objectives": "Burn the mill",
        }
        editing = game.url(f"battles/new?dispatch={Dispatch.objects.get().pk}")
        assert post(laptop, editing, **order | changes).status_code == 200

    return edit


def test_an_edited_order_says_what_changed(game, piers, edit_order):
    edit_order(region=game.region("Eel Weir").pk)

    assert "edited it</b>: Target: Eel Weir (you sent Saltmarsh).\n" in sent(game, piers)


def test_an_order_opened_and_left_as_it_was_is_simply_accepted(game, piers, edit_order):
    edit_order()

    assert "<b>Accepted</b>" in sent(game, piers)


def test_a_sender_edited_out_of_the_attack_is_not_told_its_new_target(game, piers, edit_order):
    edit_order(region=game.region("Eel Weir").pk, players=game.jerome.pk, banners=[])

    told = Dispatch.objects.get().response.words
    assert told.endswith("You are not in the attack.")
    assert "Eel Weir" not in told
    assert "Jérôme" not in told


def test_an_edited_joust_says_what_changed(game, laptop, piers):
    terms = {"venue": game.millford.pk, "hosts": game.piers.pk, "everyone": "on", "format": "cups"}
    post(piers, game.url("ledger/send/joust"), **terms)
    editing = game.url(f"houses/{game.ashgrove.pk}/host?dispatch={Dispatch.objects.get().pk}")

    post(laptop, editing, deed="announce", **terms | {"venue": game.region("Fen").pk})

    assert "Venue: Fen (you sent Millford)." in sent(game, piers)


def test_a_cover_says_what_was_done_but_not_who_or_where(game, send_order, decide):
    send_order()
    decide("accept")

    assert [action.cover for action in game.campaign.actions.all()][-2:] == [
        "A battle order came to the inbox.",
        "Battle order 1 was accepted.",
    ]

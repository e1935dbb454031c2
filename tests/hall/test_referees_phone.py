"""A referee has one table, and can do that table's work and little else."""

import pytest

from campaign.hall import postings
from campaign.models import Account, Dispatch, Role
from campaign.rules.dispatches import Sort
from campaign.rules.tokens import Tokens
from campaign.services import accounts, awards, dispatches
from campaign.services.battlefield import battles
from jousts.models import Bout
from tests.hall.live.drawing import drawn
from tests.pages import post, text
from tests.visitors import as_referee


@pytest.fixture
def phone(ada):
    return as_referee(ada)


@pytest.fixture
def rae(phone):
    return Account.objects.get(name="Rae")


def test_a_volunteer_gives_a_name_and_is_briefed(game, ada, client):
    link = f"/welcome/{accounts.invite(ada, game.campaign, Role.REFEREE)}"
    assert list(client.get(link).context["form"].fields) == ["name"]

    assert client.post(link, {"name": "Rae"})["Location"] == game.url("briefing")
    assert "You have no table" in client.get(game.url(), follow=True).text


def test_with_no_table_they_see_what_is_unattended_but_no_secret_order(game, phone, rae):
    game.advance()
    game.announce()
    battle = game.attack("Fen")
    assert "Saltmarsh" not in drawn(game, "my_post", rae.pk)
    assert "no longer in play" in text(post(phone, game.url("my-table/take"), table=battle.subject))

    game.advance_to("high_noon")

    assert drawn(game, "my_post", rae.pk).count("Take it") == 2
    post(phone, game.url("my-table/take"), table=battle.subject)
    assert phone.get(game.url("my-table"))["Location"] == game.url(f"battles/{battle.pk}")


def test_of_two_who_take_one_table_the_second_is_told(game, ada, phone):
    joust, other = game.to_the_lists(), as_referee(ada, "Sam")
    post(phone, game.url("my-table/take"), table=joust.subject)

    second = post(other, game.url("my-table/take"), table=joust.subject)

    assert "Rae has just taken the joust at Millford" in text(second)


def test_control_moves_them_and_what_was_begun_there_is_theirs_at_once(game, laptop, phone, rae):
    joust = game.to_the_lists()
    bout, battle = game.start(2), game.attack("Fen")
    battles.reveal(game.control, battle)

    def wins_a_pass():
        return post(phone, game.url(f"bouts/{bout.pk}/pass"), winner=0, number=1)

    assert "Ada is recording" in text(wins_a_pass())
    post(laptop, game.url(f"team/{rae.pk}/table"), table=joust.subject)
    assert wins_a_pass().status_code == 200
    post(laptop, game.url(f"team/{rae.pk}/table"), table=battle.subject)
    assert (
        post(
            phone, game.url(f"battles/{battle.pk}/close"), victor=1, holder=game.soren.pk
        ).status_code
        == 200
    )
    assert "Rae The battle for Saltmarsh, which is over" in drawn(game, "who_is_where")


def test_a_second_referee_at_a_joust_takes_no_bout_from_the_first(game, ada, phone, rae):
    joust, other = game.to_the_lists(), as_referee(ada, "Sam")
    postings.post(game.control, rae, joust.subject)
    post(
        phone, game.url(f"challenges/{game.agree(game.maud, game.soren).pk}/open"), scorer="control"
    )

    postings.post(game.control, Account.objects.get(name="Sam"), joust.subject)

    refused = post(other, game.url(f"bouts/{Bout.objects.get().pk}/pass"), winner=0, number=1)
    assert "Rae is recording" in text(refused)


def test_a_posting_lapses_with_its_round(game, rae):
    postings.post(game.control, rae, game.to_the_lists().subject)

    game.to_the_lists()

    assert "Rae No table" in drawn(game, "who_is_where")


def test_a_call_reaches_control_until_it_is_seen_to(game, laptop, phone, rae):
    postings.post(game.control, rae, game.to_the_lists(table="3").subject)
    post(phone, game.url("my-table/call"), is_calling="yes")
    assert drawn(game, "calls") == "Rae is calling you to the joust at Millford (Table 3) Seen to"

    post(laptop, game.url(f"team/{rae.pk}/seen-to"))

    assert (drawn(game, "calls"), drawn(game, "my_call", rae.pk)) == ("", "Call Control")


def test_they_undo_only_what_they_have_just_done(game, control, phone):
    def award():
        post(
            phone,
            game.url("purses/award"),
            players=game.wren.pk,
            renown=1,
            reason="A song",
            deed="award",
        )
        return game.campaign.actions.last()

    def is_undone(action):
        return post(phone, game.url(f"history/{action.pk}/undo")).status_code == 200

    assert not is_undone(game.advance())
    assert not is_undone(awards.award(control, [game.maud], Tokens(1), "A feast"))
    assert is_undone(award())
    earlier = award()
    game.advance()
    assert not is_undone(earlier)


def test_only_control_overrules(game, phone):
    game.advance()
    game.announce()
    papers = {"player": game.maud.pk, "destination": game.saltmarsh.pk}
    waiver = {f"waive:P3/{game.maud.subject}": "I say so"}

    assert "Only Control can overrule" in text(
        post(phone, game.url("papers/take"), **papers, **waiver)
    )


def test_they_take_orders_from_phones_and_never_see_a_note(game, phone):
    game.advance()
    order = {"region": [str(game.saltmarsh.pk)], "players": [str(game.wren.pk)]}
    for sort, content in ((Sort.ORDER, order), (Sort.NOTE, {"words": "Poison the well"})):
        dispatches.send(game.phone(game.wren), game.wren, sort, content)
    sent, note = Dispatch.objects.order_by("pk")

    page = text(phone.get(game.url("inbox")))

    assert ("Corvane attacks Saltmarsh" in page, "Poison" in page) == (True, False)
    assert post(phone, game.url(f"inbox/{note.pk}/respond")).status_code == 403
    assert post(phone, game.url(f"inbox/{sent.pk}/accept")).status_code == 200

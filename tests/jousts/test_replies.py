import pytest

from campaign.rules.refusal import Refusal
from campaign.services import cast_changes
from jousts.services import replies


@pytest.fixture(scope="module", autouse=True)
def joust(shared_game):
    game = shared_game
    game.advance()
    return game.announce(everyone=False, alliances=[game.pact], players=[game.wren])


def test_an_invitation_obliges_nobody(game, joust):
    assert list(game.round_jousts.joust_of) == [game.maud.pk]


def test_a_house_can_reply_all_at_once(game, control, joust):
    replies.attend(control, joust, [game.soren, game.yelena])

    assert list(game.round_jousts.joust_of) == [game.maud.pk, game.soren.pk, game.yelena.pk]


def test_the_uninvited_need_overruling(game, joust):
    game.overrule(replies.attend, joust, [game.osric], match="Osric is not invited")

    assert game.osric.pk in game.round_jousts.joust_of


def test_an_alliance_stands_for_its_members_when_they_reply(game, control, joust):
    cast_changes.ally(control, game.osric, game.pact)
    replies.attend(game.phone(game.osric), joust, [game.osric])
    cast_changes.ally(control, game.osric, None)

    assert game.osric.pk in game.round_jousts.joust_of


def test_a_held_player_does_not_attend(game, control, joust):
    cast_changes.hold(control, game.wren, "absent")

    game.overrule(replies.attend, joust, [game.wren], match="Wren is held")


def test_phones_reply_until_high_noon_and_control_until_it_ends(game, control, joust):
    game.advance_to("day_break")
    replies.attend(game.phone(game.wren), joust, [game.wren])
    game.advance_to("high_noon")
    with pytest.raises(Refusal, match="closed at High Noon"):
        replies.decline(game.phone(game.wren), joust, [game.wren])

    replies.decline(control, joust, [game.wren])
    game.advance_to("gloaming")

    assert game.wren.pk not in game.round_jousts.joust_of
    with pytest.raises(Refusal, match="closed when High Noon ended"):
        replies.attend(control, joust, [game.wren])


def test_a_guest_who_has_ridden_cannot_withdraw(game, control):
    joust = game.to_the_lists()
    game.win()

    with pytest.raises(Refusal, match="Søren has ridden"):
        replies.decline(control, joust, [game.soren])


def test_a_host_does_not_reply(game, control, joust):
    with pytest.raises(Refusal, match="Maud is a host"):
        replies.decline(control, joust, [game.maud])

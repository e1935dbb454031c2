import pytest

from campaign.rules.refusal import Refusal
from campaign.services import cast_changes
from jousts.services import hosting, replies


@pytest.fixture(scope="module", autouse=True)
def at_dawn(shared_game):
    shared_game.advance()


def occupied(game):
    seats, occupied = game.battlefield.cast.seats, game.battlefield.occupied
    return {seats[pk].name: one.reason for pk, one in occupied.items()}


def test_a_draft_binds_nobody_until_it_is_announced_at_a_later_dawn(game, control):
    draft = game.joust(hosting.draft(control, game.terms()))
    assert (game.round_jousts.jousts, occupied(game)) == ([], {})

    game.advance_to("dawn")
    hosting.announce(control, game.terms(), draft)

    assert game.round_jousts.jousts == [draft]
    assert occupied(game) == {"Maud": "hosting the joust at Millford"}


def test_after_dawn_an_announcement_needs_overruling(game):
    game.advance()

    game.overrule(hosting.announce, game.terms(), match="announced at Dawn")

    assert len(game.round_jousts.jousts) == 1


def test_the_venue_is_a_home_region(game, control):
    game.cede(game.saltmarsh, game.maud)

    game.overrule(hosting.announce, game.terms(venue=game.saltmarsh), match="not a home region")


def test_the_venue_is_held_by_one_of_the_house(game, control):
    game.cede(game.millford, game.soren)

    game.overrule(hosting.announce, game.terms(), match="Millford is held by Søren")


def test_a_held_player_does_not_host(game, control):
    cast_changes.hold(control, game.maud, "captive")

    game.overrule(hosting.announce, game.terms(), match=r"Maud is held \(captive\)")


def test_a_joust_has_hosts_of_its_own_house_and_invites_somebody(game):
    for changes, why in [
        ({"hosts": []}, "at least one host"),
        ({"hosts": [game.soren]}, "Søren is not in Ashgrove"),
        ({"everyone": False}, "Invite somebody"),
    ]:
        with pytest.raises(Refusal, match=why):
            game.announce(**changes)


def test_a_round_has_several_jousts_and_a_player_is_at_one(game, control):
    first = game.announce()
    second = game.announce(house=game.brackwater, venue=game.saltmarsh, hosts=[game.soren])
    replies.attend(control, first, [game.wren])

    with pytest.raises(Refusal, match="Wren is already at the joust at Millford"):
        replies.attend(control, second, [game.wren])
    with pytest.raises(Refusal, match="Maud is already at the joust at Millford"):
        game.announce(venue=game.region("Fen"))


def test_an_amendment_is_proclaimed_and_moves_everyone_with_it(game, control):
    joust = game.announce()
    replies.attend(control, joust, [game.wren])

    action = hosting.amend(control, joust, game.terms(venue=game.region("Fen"), hosts=[game.piers]))

    assert (action.public, action.sentence) == (True, "Ashgrove amends its joust at Fen.")
    assert occupied(game) == {"Piers": "hosting the joust at Fen", "Wren": "jousting at Fen"}


def test_a_host_who_has_ridden_cannot_be_amended_away(game, control):
    joust = game.to_the_lists()
    game.win()

    with pytest.raises(Refusal, match="Maud has ridden"):
        hosting.amend(control, joust, game.terms(hosts=[game.piers]))


def test_cancelling_frees_the_jousters_unless_there_has_been_a_bout(game, control):
    joust = game.to_the_lists()
    bout = game.win()
    with pytest.raises(Refusal, match="has had a bout"):
        hosting.cancel(control, joust)

    game.void(bout, "Wrong table")
    hosting.cancel(control, joust)

    assert occupied(game) == {}


def test_last_rounds_joust_binds_nobody_and_cannot_be_amended(game, control):
    joust = game.announce()
    game.advance_to("dawn")

    assert occupied(game) == {}
    with pytest.raises(Refusal, match="was in round 1"):
        hosting.amend(control, joust, game.terms())

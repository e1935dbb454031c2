"""Put right opens on a result as it was recorded, and says what will change before it saves."""

from dataclasses import replace

import pytest

from campaign.hall import phases
from campaign.hall.putting_right.consequences import NOTHING_CHANGES
from campaign.hall.putting_right.remedies import REMEDIES
from campaign.rules.battles import Army
from campaign.rules.refusal import Question, Refusal
from campaign.rules.results import Cause
from campaign.rules.tokens import Tokens
from campaign.services import awards, gifts, history
from campaign.services.battlefield.spoils import Spoils
from jousts.models import Duel
from jousts.rules.bout import Outcome
from jousts.rules.bracket import FINAL
from jousts.rules.sides import Side
from jousts.services import duels, knockouts
from jousts.services.knockouts import Conditions
from tests.jousts.knockout import Knockout
from tests.pages import agreement, ask_to_put_right, errors, points, post, put_right, text

pytestmark = pytest.mark.usefixtures("no_backups")


def a_battle(game, joust):
    battle = game.attack("Fen")
    game.close(battle, Army.ATTACK, {game.jerome: 2}, game.jerome)
    return battle


def a_duel(game, joust):
    duel = Duel.objects.get(pk=duels.call_between(game.control, game.maud, game.soren).about_id)
    return game.fight_duel(duel, game.soren, Tokens(2, 1), loser_pays=True)


def a_walkover(game, joust):
    lists = Knockout(game, joust)
    lists.draw(Conditions(prize=2), [game.maud, game.soren])
    return knockouts.give_walkover(
        game.control, lists.state.queued[FINAL], Outcome(Side.CHALLENGED)
    )


RESULTS = {
    Cause.BOUT: lambda game, joust: game.win(2),
    Cause.BATTLE: a_battle,
    Cause.DUEL: a_duel,
    Cause.WALKOVER: a_walkover,
    Cause.AWARD: lambda game, joust: awards.remove(game.control, [game.maud], Tokens(1, 2), "Late"),
    Cause.GIFT: lambda game, joust: gifts.give(game.control, game.maud, game.wren, Tokens(1), "Hi"),
    Cause.HAND_OVER: lambda game, joust: game.cede(game.millford, game.wren, with_banner=True),
}


@pytest.fixture(params=RESULTS)
def url(request, game):
    """Of one kind of result, a round after it."""
    result = RESULTS[request.param](game, game.to_the_lists())
    game.advance_to("dawn")
    return game.put_right_url(result)


def possessions(game):
    battlefield = game.battlefield
    return (
        {purse.pk: purse.tokens for purse in game.campaign.purses.all()},
        {pk: land.holder_id for pk, land in battlefield.cast.lands.items()},
        {pk: banner.owner.pk for pk, banner in battlefield.banners.items()},
    )


def test_every_kind_of_result_has_a_remedy():
    assert set(REMEDIES) == set(RESULTS) == {one for one in Cause if one.can_be_put_right}


def test_it_is_offered_in_the_chronicle_and_opens_as_recorded(game, laptop, url):
    before = possessions(game)
    assert f'href="{url}"' in laptop.get(game.url("history"), {"round": 1}).text

    assert points(ask_to_put_right(laptop, url)) == [NOTHING_CHANGES]
    assert put_right(laptop, url).status_code == 200

    assert possessions(game) == before


def test_nothing_is_saved_until_control_agrees(game, laptop, url):
    before = game.state(), game.campaign.actions.count()

    asked = ask_to_put_right(laptop, url, void="yes")

    assert points(asked) != [NOTHING_CHANGES]
    assert (game.state(), game.campaign.actions.count()) == before


def test_a_void_can_be_undone_or_itself_put_right(game, laptop, url):
    before, facts = possessions(game), game.state()

    put_right(laptop, url, void="yes")
    assert possessions(game) != before
    history.undo(game.control, game.campaign.actions.last())
    assert game.state() == facts

    put_right(laptop, url, void="yes")
    void = game.campaign.settlements.exclude(cause=Cause.PRIZE).last()
    put_right(laptop, game.url(f"results/{void.pk}"))
    assert possessions(game) == before


def test_sent_twice_it_counts_once_and_a_second_device_is_told(game, laptop, url):
    void = {"void": "yes", "sure": agreement(ask_to_put_right(laptop, url, void="yes"))}
    post(laptop, url, why="Entered wrongly", key="one tap", **void)
    after = game.state()

    again = post(laptop, url, why="Entered wrongly", key="one tap", **void)
    other = post(laptop, url, why="Entered wrongly", key="another device", **void)

    assert again.status_code == 200
    assert "Ada got there first" in text(other)
    assert game.state() == after


def test_it_asks_again_if_play_has_changed_what_would_follow(game, laptop):
    game.to_the_lists()
    url = game.put_right_url(game.win(2))
    sure = agreement(ask_to_put_right(laptop, url, ending=1))
    gifts.give(game.control, game.maud, game.wren, Tokens(5))

    asked = ask_to_put_right(laptop, url, ending=1, sure=sure)

    assert "Play has moved on" in text(asked)
    assert points(asked) == [
        "Maud: −4 renown, leaving −4 renown and 3 infamy.",
        "Søren: +4 renown, leaving 5 renown and 3 infamy.",
        "Maud is left in debt by 4 renown.",
    ]
    assert game.purse(game.soren) == (1, 3)


def test_one_player_is_taken_out_of_a_group_award_and_another_put_in(game, laptop, news):
    owners = [game.maud, game.wren, game.ashgrove]
    url = game.put_right_url(awards.award(game.control, owners, Tokens(2), "A feast"))

    kept = [game.maud.purse_id, game.ashgrove.purse_id]
    put_right(laptop, url, purses=kept, also=game.osric.purse_id)

    assert [game.purse(one)[0] for one in (*owners, game.osric)] == [5, 3, 2, 5]
    assert (news(game.wren), news(game.osric)) == ("", "+2 renown A feast")
    assert "make the award void" in errors(ask_to_put_right(laptop, url, purses=[]))["purses"]


def test_it_says_what_becomes_of_the_bracket_and_the_prize(game, laptop):
    lists = Knockout(game, game.to_the_lists())
    lists.draw(Conditions(prize=3))
    semi_final, _ = lists.win(2), lists.win(3)
    assert points(ask_to_put_right(laptop, game.put_right_url(semi_final), ending=1)) == [
        "A semi-final becomes “Osric beat Maud”, in place of “Maud beat Osric”.",
        "The final becomes “Osric v Søren”, in place of “Maud v Søren”.",
    ]

    asked = ask_to_put_right(laptop, game.put_right_url(lists.win(FINAL)), ending=1)

    assert "Søren: +3 renown, leaving 6 renown and 3 infamy." in points(asked)
    assert "Maud is no longer the champion, and gives up any prize." in points(asked)
    assert "Søren becomes the champion, and takes any prize." in points(asked)


def test_after_the_end_it_says_who_would_win_instead(game, laptop):
    game.to_the_lists()
    bout = game.win(2)
    phases.end(game.control)

    said = points(ask_to_put_right(laptop, game.put_right_url(bout), ending=1))

    assert "The campaign’s leading House becomes Brackwater, in place of Ashgrove." in said
    assert "The campaign’s leading player becomes Søren, in place of Maud." in said


def test_after_the_end_control_is_asked_before_any_result_changes_the_standings(game):
    joust = game.to_the_lists()
    results = [make(game, joust) for cause, make in RESULTS.items() if cause is not Cause.HAND_OVER]
    phases.end(game.control)
    unsure = replace(game.control, device="a")

    for known in results:
        result = game.result(known)
        with pytest.raises(Question, match="The campaign has ended"):
            REMEDIES[result.cause].put_right(unsure, result, None, "Never happened")
    with pytest.raises(Question, match="The campaign has ended"):
        history.undo(unsure, game.void(results[0]))


def test_a_battle_made_void_this_round_has_freed_its_banners_for_good(game):
    battle = a_battle(game, game.to_the_lists())
    game.void(battle)

    with pytest.raises(Refusal, match="enter the battle from paper"):
        game.put_right(battle, Spoils(Army.ATTACK, game.jerome.pk, {}))


def test_control_is_offered_it_on_a_statement_and_a_player_is_not(game, laptop, phone_of):
    url = game.put_right_url(awards.award(game.control, [game.maud], Tokens(2), "A feast"))

    assert url in laptop.get(game.url(f"players/{game.maud.pk}/overview")).text
    assert url not in phone_of(game.maud).get(game.url("ledger/lines")).text

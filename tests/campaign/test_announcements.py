from dataclasses import replace

import pytest

from campaign.hall.live.rendering import PanelId, framed
from campaign.hall.live.state import CampaignState
from campaign.models import Bulletin
from campaign.rules.announcements import Audience
from campaign.rules.kinds import Kind
from campaign.rules.refusal import Question, Refusal
from campaign.services import announcements, cast_changes, history

pytestmark = pytest.mark.usefixtures("no_backups")


def on_phones(game, words):
    state = CampaignState(game.campaign)
    players = game.campaign.players.all()
    return {p for p in players if words in framed(state, PanelId("my_bulletins", p.pk))}


def in_histories(game, words):
    lines = game.campaign.actions.filter(sentence__contains=words)
    return {p for p in game.campaign.players.all() if lines.seen_by(p.pk).exists()}


def test_each_audience_is_told_and_nobody_else(game):
    game.advance()
    cast_changes.ally(game.control, game.wren, game.pact)
    everyone = set(game.campaign.players.all())
    audiences = {
        "Rain": (Audience.HALL, everyone),
        "Plague": (game.ashgrove, {p for p in everyone if game.seat(p).house == game.ashgrove}),
        "Truce": (game.pact, {p for p in everyone if game.seat(p).alliance == game.pact}),
        "Poison": (game.maud, {game.maud}),
        "Lunch": (Audience.CONTROL, set()),
    }
    for words, (to, _) in audiences.items():
        announcements.announce(game.control, words, to)

    for words, (_, told) in audiences.items():
        assert on_phones(game, words) == in_histories(game, words) == told
    up = announcements.current(game.campaign, game.today)
    assert [one.words for one in up if one.is_for_the_hall] == ["Rain"]


def test_one_for_dawn_is_secret_until_then_and_is_shown_for_that_round(game):
    game.advance()
    announcements.announce(game.control, "Poison", game.maud, at_dawn=True)
    game.advance_to("gloaming")
    assert on_phones(game, "Poison") == in_histories(game, "Poison") == set()

    game.advance()
    assert on_phones(game, "Poison") == in_histories(game, "Poison") == {game.maud}

    game.advance_to("gloaming")
    game.advance()
    assert on_phones(game, "Poison") == set()
    assert in_histories(game, "Poison") == {game.maud}


def test_a_dawn_that_made_an_announcement_can_be_undone_and_begun_again(game):
    announcements.announce(game.control, "Poison", game.maud, at_dawn=True)
    game.advance()

    history.undo(game.control, game.campaign.actions.get(kind=Kind.PHASE))
    assert on_phones(game, "Poison") == set()

    game.advance()
    assert on_phones(game, "Poison") == {game.maud}
    assert game.campaign.actions.filter(sentence__startswith="Control announced").count() == 1


@pytest.mark.parametrize("at_dawn", [False, True])
def test_one_that_is_taken_down_is_not_shown(game, at_dawn):
    announcements.announce(game.control, "Rain", Audience.HALL, at_dawn=at_dawn)
    announcements.retract(game.control, Bulletin.objects.get())
    assert on_phones(game, "Rain") == set()
    game.advance()
    assert on_phones(game, "Rain") == set()
    with pytest.raises(Refusal, match="already been taken down"):
        announcements.retract(game.control, Bulletin.objects.get())


def test_only_those_who_were_told_it_are_told_that_it_was_taken_down(game):
    for words, at_dawn in (("Poison", False), ("Plague", True)):
        announcements.announce(game.control, words, game.maud, at_dawn=at_dawn)
        announcements.retract(game.control, Bulletin.objects.get(words=words))

    assert in_histories(game, "took down the announcement to Maud: “Poison”") == {game.maud}
    assert in_histories(game, "Plague") == set()


def test_the_same_words_from_a_second_laptop_are_queried(game):
    announcements.announce(replace(game.control, device="one"), "Rain", Audience.HALL)
    with pytest.raises(Question, match="already been announced"):
        announcements.announce(replace(game.control, device="two"), "Rain", Audience.HALL)


def test_none_waits_for_a_dawn_that_will_not_come(game):
    game.campaign.planned_rounds = 1
    game.campaign.save(update_fields=["planned_rounds"])
    game.advance()
    with pytest.raises(Refusal, match="No Dawn is to come"):
        announcements.announce(game.control, "Rain", Audience.HALL, at_dawn=True)

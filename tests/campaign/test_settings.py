import inspect

import pytest
from django import forms

from campaign.forms.messages import PlainlyWorded
from campaign.hall.storage import audit, restart
from campaign.rules.refusal import Refusal
from campaign.rules.tokens import Tokens
from campaign.services import awards, gifts, settings
from tests import source
from tests.pages import errors, post, text


def open_with(game, renown, infamy, *, for_everyone=True):
    values = {"opening_renown": renown, "opening_infamy": infamy}
    return settings.configure(game.control, game.campaign, values, for_everyone=for_everyone)


def test_new_opening_tokens_reach_those_already_seated_and_outlast_starting_again(game, no_backups):
    open_with(game, 10, 1)
    game.to_the_lists()
    game.win()

    restart.start_again(game.control)

    assert {game.purse(player) for player in game.campaign.players.all()} == {(10, 1)}
    assert audit.faults(game.campaign) == []


def test_applying_them_twice_gives_no_more(game):
    open_with(game, 10, 1)

    assert open_with(game, 10, 1).sentence == "Settings saved. Nothing changed."
    assert game.purse(game.maud) == (10, 1)


def test_they_can_be_kept_for_new_players_and_applied_to_the_rest_later(game, laptop):
    open_with(game, 10, 1, for_everyone=False)
    assert game.purse(game.maud) == (3, 3)
    assert "7 players opened with other tokens" in text(laptop.get(game.url("settings")))

    open_with(game, 10, 1)

    assert game.purse(game.maud) == (10, 1)


def test_an_award_stays_on_top_of_new_opening_tokens(game, control):
    awards.award(control, [game.maud], Tokens(2), "Came early")

    open_with(game, 10, 1)

    assert game.purse(game.maud) == (12, 1)


def test_one_who_has_given_their_tokens_away_is_named_and_nothing_is_saved(game, control):
    gifts.give(control, game.maud, game.wren, Tokens(3))

    with pytest.raises(Refusal, match="Maud no longer has 2 renown"):
        open_with(game, 1, 3)

    game.campaign.refresh_from_db()
    assert (game.campaign.opening_renown, game.purse(game.piers)) == (3, (3, 3))


def test_the_offer_ends_at_the_first_dawn(game, laptop):
    assert "to the 7 players already seated" in text(laptop.get(game.url("settings")))

    game.advance()

    assert "already seated" not in text(laptop.get(game.url("settings")))
    with pytest.raises(Refusal, match="first Dawn has come"):
        open_with(game, 10, 1)


def test_the_history_words_a_setting_as_its_form_does(game):
    game.configure(standings_hidden=True, lord_bonus="per_banner")

    sentence = game.campaign.actions.last().sentence
    assert "yes." in sentence
    assert not {"True", "per_banner", "standings_hidden"} & set(sentence.replace(".", "").split())


def test_a_field_left_empty_is_named(game, laptop):
    answer = post(laptop, game.url("alliances/new"), name="")

    assert errors(answer) == {"name": "“Name” cannot be left empty."}


def test_no_form_falls_back_on_djangos_messages():
    classes = [one for one in source.definitions() if inspect.isclass(one)]
    ours = [one for one in classes if issubclass(one, forms.BaseForm)]

    assert len(ours) > 40
    assert [form for form in ours if not issubclass(form, PlainlyWorded)] == []


def test_only_the_token_that_was_changed_is_applied(game):
    open_with(game, 10, 3, for_everyone=False)

    action = open_with(game, 10, 1)

    assert game.purse(game.maud) == (3, 1)
    assert action.sentence.endswith("Changed to match: the opening infamy of 7 players.")


def test_a_box_left_ticked_applies_nothing_when_another_setting_is_saved(game, laptop):
    open_with(game, 10, 3, for_everyone=False)
    fields = laptop.get(game.url("settings")).context["form"].initial | {"name": "Summer"}

    post(laptop, game.url("settings"), **fields, for_everyone="on", changed="name")

    game.campaign.refresh_from_db()
    assert (game.campaign.name, game.purse(game.maud)) == ("Summer", (3, 3))

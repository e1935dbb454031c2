import pytest

from campaign.rules.tokens import Tokens
from campaign.services import awards, cast_changes
from jousts.rules.sides import Side
from jousts.services import bouts, hosting, wagers
from jousts.services.stakes import Pledge
from tests.pages import text


def test_a_house_has_its_players_lines_only_while_they_were_in_it(game, control, found):
    before = awards.award(control, [game.wren], Tokens(1), "A feast")
    move = cast_changes.move(control, game.wren, game.brackwater)
    after = awards.award(control, [game.wren], Tokens(1), "A treaty")
    its_own = awards.award(control, [game.corvane], Tokens(1), "A tithe")

    assert found(house=game.corvane.pk)[:3] == [its_own.pk, move.pk, before.pk]
    assert found(house=game.brackwater.pk)[:2] == [after.pk, move.pk]
    assert before.pk not in found(house=game.brackwater.pk)


def test_land_is_found_whatever_moved_it(game, control, found):
    game.to_the_lists()
    game.win(1, game.yelena, game.osric)
    pledges = Pledge(Tokens(), region=game.millford), Pledge(Tokens(), region=game.saltmarsh)
    staked = wagers.on_terms(control, (game.maud, game.soren), pledges, "", 2)
    won = bouts.call(control, game.bout(staked), Side.CHALLENGER)
    handed = game.cede(game.millford, game.wren)

    assert found(kind="land", round=1) == [staked.pk, won.pk, handed.pk]


def test_an_overruling_is_found_by_kind_and_by_its_reason(game, found):
    game.advance_to("day_break")
    overruled = game.overrule(hosting.announce, game.terms())

    assert found(kind="overrulings") == found(q="control's ruling") == [overruled.pk]


@pytest.mark.parametrize(
    ("words", "matches"),
    [("JEROME fete", True), ("FÊTE", True), ("soren", True), ("50%", True), ("f_te", False)],
)
def test_search_ignores_case_and_accents_and_has_no_wildcards(game, control, found, words, matches):
    award = awards.award(control, [game.jerome, game.soren], Tokens(1), "50% of the Fête")
    other = awards.award(control, [game.wren], Tokens(1), "500 sheep")

    assert (award.pk in found(q=words)) is matches
    assert other.pk not in found(q=words)


def test_a_retired_players_lines_can_still_be_found(game, control, found):
    award = awards.award(control, [game.wren], Tokens(1), "A feast")
    game.cede(game.region("Rookwick"), None)
    cast_changes.retire(control, game.wren)

    assert found(player=game.wren.pk, kind="tokens") == [award.pk]


@pytest.mark.parametrize(
    ("path", "asked", "sentence"),
    [
        ("history", {"round": 9}, "That round has not been played"),
        ("history", {"kind": "feasts"}, "no such kind of line"),
        ("history", {"q": "\0"}, "a character that cannot be kept"),
        ("history/print", {"house": "9" * 30}, "not in this campaign"),
        ("history", {"round": "-1"}, "That round has not been played"),
        ("history/charts", {"houses": "x", "player": "x"}, "not in this campaign"),
    ],
)
def test_a_senseless_choice_gets_a_sentence(game, laptop, path, asked, sentence):
    assert sentence in text(laptop.get(game.url(path), asked))

import pytest

from campaign.rules.banners import Custody
from campaign.rules.tokens import Tokens
from campaign.services import awards, history
from campaign.services.actions import action
from campaign.services.battlefield import banners
from jousts.services import hosting, replies
from tests.hall.chronicle.reading import listed_on
from tests.pages import text


@pytest.fixture
def wren_finds(game, phone_of):
    phone = phone_of(game.wren)
    return lambda **asked: listed_on(phone.get(game.url("ledger/history"), asked))


def test_a_secret_reply_is_found_by_no_filter_until_high_noon(game, control, wren_finds):
    game.advance()
    replies.attend(control, game.announce(), [game.soren])
    ways = [{"q": "søren"}, {"kind": "attendance"}]
    ways += [{"player": game.soren.pk}, {"house": game.brackwater.pk}]

    assert [wren_finds(**way) for way in ways] == [[]] * 4
    noon = game.advance_to("high_noon")
    assert [wren_finds(**way) for way in ways] == [[noon.pk]] * 4
    history.undo(control, noon)
    assert [wren_finds(**way) for way in ways] == [[]] * 4


def test_a_cancelled_joust_does_not_tell_who_had_replied(game, control, wren_finds, found):
    game.advance()
    replies.attend(control, joust := game.announce(), [game.soren])
    cancelled = hosting.cancel(control, joust)

    assert cancelled.pk in found(player=game.soren.pk)
    assert cancelled.pk in wren_finds(house=game.ashgrove.pk)
    assert wren_finds(player=game.soren.pk) == wren_finds(house=game.brackwater.pk) == []


def test_a_banner_stood_down_does_not_tell_who_had_borrowed_it(game, control, wren_finds):
    game.advance()
    game.announce()
    banners.entrust(control, game.maud, [game.millford.banner], game.piers, Custody.LENT)
    stood_down = banners.stand_down(control, game.millford.banner)

    assert stood_down.pk in wren_finds()
    assert wren_finds(player=game.piers.pk) == []


def test_a_kind_that_the_table_lacks_tells_no_player_of_its_subjects(
    game, control, wren_finds, found
):
    @action("rumour")
    def spread(entry):
        entry.changes(game.soren)
        entry.log("There is a rumour about Maud.")

    game.advance_to("high_noon")
    rumour = spread(control)
    lines = {rumour.pk, history.undo(control, rumour).pk}

    assert lines <= set(found(player=game.soren.pk))
    assert lines <= set(wren_finds(player=game.maud.pk))
    assert lines.isdisjoint(wren_finds(player=game.soren.pk))


def test_an_overruling_is_not_shown_searched_or_filtered_for(game, phone_of, wren_finds):
    game.advance_to("day_break")
    game.overrule(hosting.announce, game.terms())

    assert wren_finds(q="ruling") == []
    assert wren_finds(kind="overrulings") == wren_finds()
    assert "Overruled" not in text(phone_of(game.wren).get(game.url("ledger/history/print")))


@pytest.mark.parametrize(
    ("path", "mark"), [("history", "<td>+17"), ("history/charts", "Brackwater")]
)
def test_hidden_standings_are_hidden_from_players_alone(game, phone_of, organiser, path, mark):
    awards.award(game.control, [game.soren], Tokens(17), "A feast")
    phone = phone_of(game.wren)
    assert mark in text(phone.get(game.url(f"ledger/{path}")))

    game.configure(standings_hidden=True)

    assert mark not in text(phone.get(game.url(f"ledger/{path}")))
    assert mark in text(organiser.get(game.url(path)))

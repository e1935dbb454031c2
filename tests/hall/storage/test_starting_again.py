import pytest

from campaign.hall import phases
from campaign.hall.storage import audit, restart
from campaign.models import Action, LedgerLine
from campaign.rules.refusal import Refusal
from campaign.rules.tokens import Tokens
from campaign.services import awards, cast_changes, gifts, history, setup, signin
from campaign.services.cast import Cast
from jousts.models import Rulings
from jousts.services import hosting
from tests.game import Game, create_campaign
from tests.hall.storage.files import occasions
from tests.pages import errors, post, text

pytestmark = pytest.mark.usefixtures("data")


def rehearse(game):
    """It stops with a bout open and its stakes in escrow."""
    control = game.control
    gifts.give(control, game.wren, game.piers, Tokens(1))
    game.to_the_lists()
    game.win()
    history.undo(control, awards.award(control, [game.ashgrove], Tokens(2), "A slip"))
    cast_changes.move(control, game.wren, game.ashgrove)
    cast_changes.ally(control, game.wren, None)
    game.cede(game.saltmarsh, game.piers)
    cast_changes.hold(control, game.jerome, "In the tower")
    game.start(1, game.yelena, game.osric)


def holder(game, region):
    return Cast(game.campaign).lands[region.pk].holder_id


def test_all_play_goes_and_the_campaign_is_as_it_was_set_up(game, control, data):
    opening, set_up = game.state(), list(game.campaign.actions.values())
    rehearse(game)
    last = game.campaign.actions.last()

    again = restart.start_again(control)

    assert game.state() == opening
    assert list(game.campaign.actions.exclude(pk=again.pk).values()) == set_up
    assert (again.revision, again.round_number) == (last.revision + 1, 0)
    assert audit.faults(game.campaign) == []
    assert occasions(data / "backups") == ["before-starting-again"]


def test_the_game_can_be_played_ended_and_started_again_once_more(game, control):
    opening = game.state()
    rehearse(game)
    restart.start_again(control)
    game.to_the_lists()
    game.win()
    phases.end(control)
    assert (game.today.number, game.purse(game.maud)) == (1, (4, 3))

    restart.start_again(control)

    assert game.state() == opening
    assert audit.faults(game.campaign) == []


def test_verify_still_notices_a_lost_line_of_history(game, control):
    game.advance()
    restart.start_again(control)

    game.campaign.actions.first().delete()

    assert "The history has" in audit.faults(game.campaign)[0]


def test_other_campaigns_are_untouched(game, control):
    other = Game(create_campaign("Autumn"))
    cast_changes.move(other.control, other.piers, other.corvane)
    rehearse(other)
    theirs = Action.objects.filter(campaign=other.campaign)

    def records():
        lines = LedgerLine.objects.filter(action__in=theirs)
        return game.state(), list(theirs.values()), list(lines.values())

    before = records()
    rehearse(game)
    restart.start_again(control)

    assert records() == before


def test_set_up_done_during_the_rehearsal_is_kept_with_its_opening_tokens(game, control):
    game.advance()
    awards.award(control, [game.maud], Tokens(5), "Moves the bank’s balance")
    game.configure(opening_renown=7)
    game.rule(staked_infamy="victor")
    late = game.campaign.players.get(pk=setup.add_player(control, "Late", game.corvane).about_id)
    gifts.give(control, late, game.maud, Tokens(2))
    signin.reissue(control, game.maud)
    cards = list(game.campaign.players.values())

    restart.start_again(control)

    assert (game.purse(late), game.purse(game.maud)) == ((7, 3), (3, 3))
    assert list(game.campaign.players.values()) == cards
    assert Rulings.of(game.campaign).staked_infamy == "victor"
    assert not game.campaign.actions.exclude(round_number=0, time_of_day="").exists()
    assert audit.faults(game.campaign) == []


def test_changes_to_the_cast_before_the_first_dawn_are_kept_and_nothing_else(game, control):
    cast_changes.move(control, game.piers, game.corvane)
    cast_changes.ally(control, game.piers, game.pact)
    game.cede(game.saltmarsh, game.yelena)
    history.undo(control, cast_changes.move(control, game.maud, game.corvane))
    corrected = game.state()
    awards.award(control, [game.maud], Tokens(1), "Trying it out")
    hosting.draft(control, game.terms())
    game.advance()
    cast_changes.move(control, game.piers, game.brackwater)

    restart.start_again(control)

    assert game.state() == corrected
    assert audit.faults(game.campaign) == []


def test_nobody_goes_back_to_a_retired_house_or_alliance(game, control):
    game.advance()
    for player in (game.soren, game.yelena):
        cast_changes.move(control, player, game.corvane)
        cast_changes.ally(control, player, game.league)
    cast_changes.retire(control, game.brackwater)
    cast_changes.retire(control, game.pact)

    again = restart.start_again(control)

    seat = game.seat(game.soren)
    assert (seat.house, seat.alliance) == (game.corvane, game.league)
    assert "Søren stays in Corvane, since Brackwater is retired." in again.details


def test_no_land_goes_back_to_a_retired_player_and_no_retired_land_to_anyone(game, control):
    game.advance()
    game.cede(game.saltmarsh, game.yelena)
    cast_changes.retire(control, game.soren)
    game.cede(game.millford, None)
    cast_changes.retire(control, game.millford)

    restart.start_again(control)

    assert (holder(game, game.saltmarsh), holder(game, game.millford)) == (game.yelena.pk, None)


def test_nobody_goes_back_to_a_house_that_has_seated_a_namesake(game, control):
    game.advance()
    cast_changes.move(control, game.piers, game.corvane)
    setup.add_player(control, "piers", game.ashgrove)

    restart.start_again(control)

    assert game.seat(game.piers).house == game.corvane


def test_nothing_is_cleared_if_the_backup_fails(game, control, data):
    rehearse(game)
    before = game.state()
    (data / "backups").write_text("in the way")

    with pytest.raises(Refusal, match=r"Nothing was cleared\. The backup to .* failed"):
        restart.start_again(control)

    assert game.state() == before
    assert audit.faults(game.campaign) == []


def test_with_no_play_there_is_nothing_to_do(game, control, laptop, data):
    with pytest.raises(Refusal, match="no play to clear"):
        restart.start_again(control)

    assert occasions(data / "backups") == []
    assert "no play to clear" in text(laptop.get(game.url("start-again")))


def test_it_must_be_confirmed(game, laptop):
    game.advance()

    assert "Tick the box" in errors(post(laptop, game.url("start-again")))["confirmed"]
    assert game.today.number == 1


def test_a_double_tap_does_it_once(game, laptop, data):
    game.advance()

    for _ in range(2):
        answer = post(laptop, game.url("start-again"), confirmed="on", key="once")
        assert answer["HX-Redirect"] == game.url("desk")

    assert occasions(data / "backups") == ["before-starting-again"]


def test_a_page_left_open_from_the_rehearsal_cannot_clear_the_real_game(game, control, laptop):
    game.advance()
    left_open = game.campaign.actions.last().revision
    restart.start_again(control)
    game.advance()

    # As if it had been held for its era, and then kept.
    answer = post(laptop, game.url("start-again"), confirmed="on", as_of=left_open)

    assert "Ada has started again since" in text(answer)
    assert game.today.number == 1


def test_phones_that_are_signed_in_still_count_at_the_doors(game, control, laptop, phone_of):
    phone_of(game.maud)
    rehearse(game)

    restart.start_again(control)

    assert "1 of 7 signed in" in text(laptop.get(game.url("doors")))


def test_bouts_and_battles_are_numbered_from_one_again(game, control, laptop):
    game.to_the_lists()
    game.win()
    game.attack("Fen")
    restart.start_again(control)

    game.to_the_lists()
    bout, battle = game.start(), game.attack("Fen")

    assert (bout.number, battle.number) == (1, 1)
    assert "Bout 1" in text(laptop.get(game.url(f"bouts/{bout.pk}")))
    [listed] = laptop.get("/api/v1/campaigns/spring/bouts").json()["bouts"]
    assert (listed["id"], listed["number"]) == (bout.pk, 1)


def test_each_campaign_numbers_its_own_bouts(game):
    autumn = Game(create_campaign("Autumn"))
    for one in (game, autumn):
        one.to_the_lists()

    assert [
        game.win().number,
        autumn.win().number,
        game.start(1, game.maud, game.osric).number,
    ] == [1, 1, 2]

from dataclasses import replace
from random import Random

import pytest

from campaign.hall import phases
from campaign.hall.chronicle.honours import honours
from campaign.hall.storage import audit
from campaign.rules.refusal import Question, Refusal
from campaign.rules.tokens import Tokens
from campaign.services import awards, cast_changes, history
from campaign.services.cast import Cast
from jousts.models import Challenge
from jousts.rules.bout import Outcome
from jousts.rules.bracket import FINAL, Seeding
from jousts.rules.sides import Side
from jousts.rules.tilt.markup import Markup
from jousts.services import bouts, challenges, knockouts, queue, sheets
from jousts.services.cup_state import cups_of
from jousts.services.knockouts import Conditions
from tests.hall.live.drawing import drawn
from tests.jousts.knockout import Knockout
from tests.jousts.tilt.cast import A, B
from tests.pages import post, text

pytestmark = pytest.mark.usefixtures("no_backups")
FIRST, SECOND = Side


@pytest.fixture
def lists(game):
    return Knockout(game, game.to_the_lists())


def test_the_first_pairs_join_the_queue_and_the_next_once_both_are_known(lists):
    lists.draw()
    assert lists.queue == ["Maud against Osric", "Søren against Yelena"]

    lists.win(2, SECOND)
    assert lists.queue == ["Søren against Yelena"]

    lists.win(3)
    assert lists.queue == ["Osric against Søren"]


def test_a_bout_is_for_the_stake_and_the_dice_that_control_set(game, lists):
    lists.draw(Conditions(stake=2, dice=5))

    bout = lists.open(2)

    assert game.escrow(game.maud) == (2, 0)
    assert cups_of(game.bout(bout)).dice == (5, 5)


def test_the_champion_is_proclaimed_and_takes_the_prize_from_the_bank(game, lists):
    lists.draw(Conditions(prize=5))
    lists.win(2), lists.win(3)
    before = game.state()

    final = lists.open(FINAL)
    opened = game.state()
    crowning = bouts.call(game.control, final, SECOND)

    assert crowning.sentence == "Søren unhorsed Maud. Søren is the champion, and takes 5 renown."
    assert game.purse(game.soren) == (8, 3)
    assert audit.faults(game.campaign) == []
    history.undo(game.control, crowning)
    assert game.state() == opened != before


def test_the_champion_takes_the_herald_and_joins_the_honours_and_the_chronicle(game, lists, laptop):
    lists.draw()
    lists.win(2), lists.win(3)
    final = lists.win(FINAL, SECOND)
    assert drawn(game, "herald_takeover") == "Champion! Søren is the champion of Millford"

    game.advance_to("dawn")
    assert "Søren is the champion of Millford." in drawn(game, "herald_headlines")
    game.change_victor(final, FIRST, "Misheard")

    [champions, *_] = honours(Cast(game.campaign))["In the lists"]
    assert [(champions.title, place.feat.who) for place in champions.places] == [
        ("Champions", "Maud")
    ]
    assert "Maud</span> is the champion" in laptop.get(game.url("history")).text


def test_the_champions_phone_gives_both_reasons_for_what_the_final_paid(game, lists, phone_of):
    lists.draw(Conditions(stake=1, prize=3))
    lists.win(2), lists.win(3), lists.win(FINAL)

    ledger = text(phone_of(game.maud).get(game.url("ledger")))

    assert '+3 renown</b> <span class="faint">You took the champion’s prize' in ledger
    assert '+1 renown</b> <span class="faint">You unhorsed Søren.' in ledger


def test_a_walkover_taken_back_a_round_later_is_listed_in_its_own_round(game, lists, laptop):
    lists.draw(Conditions(prize=3))
    lists.win(2), lists.win(3)
    final = lists.state.queued[FINAL]
    knockouts.give_walkover(game.control, final, Outcome(SECOND))
    game.advance_to("dawn")

    game.void(final)

    listed = text(laptop.get(game.url("history"), {"round": 1}))
    assert "The walkover between Maud and Søren was made void" in listed
    assert "Søren <b>−3 renown</b>" in listed


def test_the_prize_follows_a_final_that_is_corrected_a_round_later(game, lists):
    lists.draw(Conditions(prize=5))
    lists.win(2), lists.win(3)
    final = lists.win(FINAL)
    game.advance_to("dawn")

    game.change_victor(final, SECOND, "Misheard")
    assert (game.purse(game.maud), game.purse(game.soren)) == ((3, 3), (8, 3))
    assert str(lists.state.champion) == "Søren"

    game.void(final, "Loaded dice")
    assert game.purse(game.soren) == (3, 3)
    assert lists.state.champion is None
    # It waits for a result from paper, and is in no queue of this round's.
    assert (list(lists.state.queued), lists.queue) == ([FINAL], [])
    assert audit.faults(game.campaign) == []


@pytest.mark.parametrize("ending", ["drawn", "abandoned", "void"])
def test_a_bout_with_no_victor_is_ridden_again(game, lists, ending):
    lists.draw()
    bout = lists.open(2)
    if ending == "abandoned":
        bouts.abandon(game.control, bout)
    else:
        bouts.call(game.control, bout, None if ending == "drawn" else FIRST)
    if ending == "void":
        game.void(bout, "Loaded dice")

    assert lists.queue == ["Søren against Yelena", "Maud against Osric"]


def test_a_correction_reseats_a_pair_that_has_not_begun(game, lists):
    lists.draw()
    semi_final, _ = lists.win(2), lists.win(3)

    correction = game.change_victor(semi_final, SECOND, "Misheard")
    assert lists.queue == ["Osric against Søren"]
    assert correction.asides == []

    history.undo(game.control, correction)
    assert lists.queue == ["Maud against Søren"]


def test_a_pair_that_has_begun_stands_and_control_is_told(game, lists):
    lists.draw()
    semi_final, _ = lists.win(2), lists.win(3)
    final = lists.open(FINAL)

    correction = game.change_victor(semi_final, SECOND, "Misheard")

    assert "Maud against Søren, in the final, has begun, so it stands" in correction.asides[0]
    assert lists.queue == []
    assert "Maud against Søren had begun when" in drawn(game, "brackets")
    with pytest.raises(Refusal, match="came after it"):
        history.undo(game.control, final.action)
    bouts.abandon(game.control, final)
    assert lists.queue == ["Osric against Søren"]


def test_a_result_that_seated_the_next_pair_is_corrected_and_not_undone(game, lists):
    lists.draw()
    first, _ = lists.win(2), lists.win(3)

    with pytest.raises(Refusal, match="put it right"):
        history.undo(game.control, game.bout(first).result.action)


def test_a_walkover_puts_a_rider_through_and_can_be_withdrawn_later(game, lists):
    lists.draw(Conditions(prize=2), riders=[game.maud, game.soren])
    final = lists.state.queued[FINAL]

    given = knockouts.give_walkover(game.control, final, Outcome(SECOND))
    assert given.sentence.endswith("in the final. Søren is the champion, and takes 2 renown.")
    with pytest.raises(Refusal, match="no longer waiting"):
        knockouts.give_walkover(game.control, final, Outcome(FIRST))

    game.void(final)
    assert game.purse(game.soren) == (3, 3)
    assert lists.queue == ["Maud against Søren"]
    with pytest.raises(Refusal, match="already void"):
        game.void(final)


def test_a_pair_cannot_leave_the_queue_and_waits_for_whatever_stops_it(game, lists):
    lists.draw(Conditions(stake=3))
    cast_changes.hold(game.control, game.maud, "captive")
    awards.remove(game.control, [game.yelena], Tokens(1), "A fine")
    pair = lists.state.queued[2]

    board = drawn(game, "board")
    assert "waits: Maud is held" in board
    assert "waits: Yelena is short of the stake" in board
    with pytest.raises(Refusal, match="walkover"):
        queue.drop(game.control, pair)
    with pytest.raises(Refusal, match="walkover"):
        challenges.back_out(game.phone(game.osric), pair, SECOND)


def test_pairs_that_one_draw_queued_can_change_places(game, lists):
    lists.draw()

    queue.move(game.control, lists.state.queued[3], lists.state.queued[2])

    assert lists.queue == ["Søren against Yelena", "Maud against Osric"]


def test_by_standing_the_highest_is_the_top_seed_and_npcs_come_last(game, lists):
    npc = game.campaign.npcs.get(pk=sheets.add_npc(game.control, A).about_id)
    awards.remove(game.control, [game.maud], Tokens(2), "A fine")
    awards.award(game.control, [game.osric], Tokens(1), "A feast")

    lists.draw(riders=[npc, game.maud, game.soren, game.osric], seeding=Seeding.STANDING)

    assert list(map(str, lists.state.riders.values())) == ["Osric", "Søren", "Maud", "A"]


def test_a_draw_is_made_once_at_high_noon_from_the_jousters(game, lists):
    with pytest.raises(Refusal, match="not Wren"):
        lists.draw(riders=[game.maud, game.wren])
    lists.draw()
    with pytest.raises(Refusal, match="already been made"):
        lists.draw()


def test_control_is_asked_before_a_round_ends_with_no_champion(game, lists):
    lists.draw()
    game.advance()

    with pytest.raises(Question, match="no champion"):
        phases.advance(replace(game.control, device="laptop"), game.today.phase.pk)


def test_a_tilt_between_npcs_is_ridden_whole_in_one_action(game):
    lists = Knockout(game, game.to_the_lists(format="tilt"))
    for sheet in (A, B):
        sheets.add_npc(game.control, sheet)
    lists.draw(riders=list(game.campaign.npcs.all()))
    before = game.state()

    ridden = queue.ride_whole(game.control, Challenge.objects.get(), chance=Random(2))

    assert f"{lists.state.champion} is the champion." in ridden.sentence
    assert game.bout(ridden).tilt_entries.count() >= 4
    history.undo(game.control, ridden)
    assert game.state() == before


@pytest.mark.parametrize("victor", Side)
def test_the_herald_names_the_victor_of_a_tilt_in_which_nobody_fell(game, victor):
    game.to_the_lists(format="tilt")
    for player in (game.maud, game.soren):
        sheets.write(game.control, player, A)

    game.win(victor=victor)

    won, lost = ("Maud", "Søren")[victor], ("Maud", "Søren")[victor.other]
    assert drawn(game, "herald_takeover") == f"Victory! {won} beats {lost}"
    game.advance()
    assert drawn(game, "herald_results") == f"{won} beat {lost}"


def test_a_tilt_with_a_player_in_it_is_not(game):
    lists = Knockout(game, game.to_the_lists(format="tilt"))
    with pytest.raises(Refusal, match="a sheet for Maud and Søren"):
        lists.draw(riders=[game.maud, game.soren])
    for player in (game.maud, game.soren):
        sheets.write(game.control, player, A)
    lists.draw(riders=[game.maud, game.soren])

    with pytest.raises(Refusal, match="between two NPCs"):
        queue.ride_whole(game.control, Challenge.objects.get())


def test_the_json_gives_the_bracket_and_the_champion(game, lists, client):
    url = f"/api/v1/campaigns/{game.campaign.slug}/jousts"
    assert client.get(url).json()["jousts"][0]["bracket"] is None
    maud, soren, yelena = game.maud.pk, game.soren.pk, game.yelena.pk
    lists.draw(riders=[game.maud, game.soren, game.yelena])
    semi_final, final = lists.win(3, SECOND), lists.win(FINAL)

    [joust] = client.get(url).json()["jousts"]

    assert joust["champion"] == maud
    assert [[(m["riders"], m["bout"], m["victor"]) for m in s] for s in joust["bracket"]] == [
        [([maud, None], None, 0), ([soren, yelena], semi_final.pk, 1)],
        [([maud, yelena], final.pk, 0)],
    ]


def test_the_bracket_copies_with_names_kept_as_text(game, lists):
    game.campaign.players.filter(pk=game.maud.pk).update(name="[b]Maud_")
    lists.draw(riders=[game.maud, game.soren, game.yelena])
    lists.win(3)

    written = {one.markup: one.text for one in lists.display.transcribed["The bracket"]}

    assert written[Markup.TEXT].splitlines() == [
        *("The semi-finals", "  [b]Maud_ has a bye", "  Søren beat Yelena", ""),
        *("The final", "  [b]Maud_ v Søren"),
    ]
    assert r"- \[b\]Maud\_ v Søren" in written[Markup.MARKDOWN]
    assert "[*]［b］Maud_ v Søren" in written[Markup.BBCODE]


def test_the_form_seeds_by_hand_and_queries_a_seed_given_twice(game, lists, laptop):
    url = game.url(f"jousts/{lists.joust.pk}/knockout")
    riders = [player.subject for player in (game.maud, game.soren, game.yelena)]
    form = {"riders": riders, "seeding": "hand", f"seed_player_{game.yelena.pk}": 1}

    twice = post(laptop, url, **form | {f"seed_player_{game.soren.pk}": 1})
    assert "is seed 1 too" in twice.text

    post(laptop, url, **form)
    assert list(map(str, lists.state.riders.values())) == ["Yelena", "Maud", "Søren"]

import re
from dataclasses import replace

import pytest

from campaign.rules.refusal import Objection, Refusal
from campaign.rules.tokens import Tokens
from campaign.services import cast_changes, gifts, history
from jousts.models import Bout, Challenge
from jousts.rules.backing import Backing
from jousts.rules.sides import Side
from jousts.services import bouts, challenges, queue, replies, sheets
from jousts.services.cup_state import cups_of
from jousts.services.knockouts import Conditions
from tests.hall.live.drawing import drawn
from tests.jousts.knockout import Knockout
from tests.jousts.tilt.cast import B
from tests.pages import post, text

CHALLENGER, CHALLENGED = Side


@pytest.fixture(scope="module", autouse=True)
def joust(shared_game):
    """Maud, Søren, Yelena, Osric and Wren are jousting."""
    game = shared_game
    joust = game.to_the_lists(table="By the stage")
    replies.attend(game.control, joust, [game.wren])
    return joust


@pytest.fixture
def waiting(game, client):
    """The queue by name, as the JSON gives it."""

    def names():
        named = dict(game.campaign.players.values_list("pk", "name"))
        pairs = client.get("/api/v1/campaigns/spring/jousts").json()["jousts"][0]["queue"]
        return [" v ".join(named.get(pk, "an NPC") for pk in pair) for pair in pairs]

    return names


@pytest.fixture
def ledger_of(game, phone_of):
    return lambda player: re.sub(r"</?b>", "", text(phone_of(player).get(game.url("ledger"))))


def test_the_worked_wager_by_phone_stakes_nothing_until_control_opens_it(
    game, laptop, phone_of, ledger_of, waiting
):
    maud, soren = phone_of(game.maud), phone_of(game.soren)
    post(maud, game.url("ledger/challenge"), challenged=game.soren.pk, renown=2)
    at = f"challenges/{Challenge.objects.get().pk}"
    assert re.search("Win.* 5 renown and 3 infamy.*Lose.* 1 renown", ledger_of(game.soren), re.S)
    assert "Expect 14 passes, about 6 minutes" in ledger_of(game.soren)

    post(soren, game.url(f"ledger/{at}/answer"), renown=1, infamy=1)
    post(maud, game.url(f"ledger/{at}/raise"), renown=3)
    post(soren, game.url(f"ledger/{at}/answer"), renown=1, infamy=2)
    assert re.search("Win.* 4 renown and 3 .*Lose.* 0 renown and 3", ledger_of(game.maud), re.S)
    assert post(maud, game.url(f"ledger/{at}/ride"), renown=1, infamy=1).status_code == 422
    post(maud, game.url(f"ledger/{at}/ride"), renown=1, infamy=2)
    assert (waiting(), game.purse(game.maud), Bout.objects.count()) == (["Maud v Søren"], (3, 3), 0)

    post(laptop, game.url(f"{at}/open"), scorer="riders", sure="yes")
    [bout] = Bout.objects.whole()
    assert (cups_of(bout).dice, bout.riders_keep_score, waiting()) == ((6, 6), True, [])
    assert (game.escrow(game.maud), game.escrow(game.soren)) == ((3, 0), (1, 0))


def test_pairs_wait_in_order_of_agreement_and_each_is_told_its_place(game, ledger_of, waiting):
    first_sent = game.send(game.maud, game.soren)
    game.agree(game.yelena, game.osric)
    game.agree(game.wren, game.osric)
    challenges.answer(game.phone(game.soren), first_sent, Tokens(1))

    assert waiting() == ["Yelena v Osric", "Wren v Osric", "Maud v Søren"]
    assert "You are next: by the stage" in ledger_of(game.yelena)
    assert "You are third" in ledger_of(game.soren)


def test_a_pair_waits_while_a_rider_is_riding_or_summoned(game, ledger_of):
    game.agree(game.soren, game.maud)
    game.agree(game.yelena, game.osric)
    game.attack("Fen")

    assert "It waits while Søren is summoned" in ledger_of(game.maud)
    assert "You are next" in ledger_of(game.osric)
    game.start(1, game.wren, game.yelena)
    assert "It waits while Yelena is riding" in ledger_of(game.osric)


def test_control_adds_moves_and_drops_pairs_and_can_undo_each(game, control, waiting, ledger_of):
    knight = game.campaign.npcs.get(pk=sheets.add_npc(control, B).about_id)
    pairs = (game.maud, game.soren), (game.yelena, game.osric), (game.wren, knight)
    first, _, last = (Challenge.objects.get(pk=queue.add(control, p, 1).about_id) for p in pairs)
    before = waiting()

    moved = queue.move(control, last, ahead_of=first)
    assert waiting() == ["Wren v an NPC", "Maud v Søren", "Yelena v Osric"]
    with pytest.raises(Refusal, match="is not behind"):
        queue.move(control, last, ahead_of=first)
    dropped = queue.drop(control, first)
    assert "No bout with Maud. Control dropped it." in ledger_of(game.soren)

    for mistake in (dropped, moved):
        history.undo(control, mistake)
    assert waiting() == before


def test_a_queued_challenger_rides_for_whom_control_said(game, control):
    added = queue.add(control, (game.maud, game.soren), 1, Backing.HOUSE)
    bout = game.bout(queue.open_bout(control, Challenge.objects.get(pk=added.about_id)))

    bouts.call(control, bout, CHALLENGER)

    assert game.purse(game.ashgrove) == (1, 0)


@pytest.mark.parametrize(
    ("mishap", "why"),
    [
        (lambda g: g.win(1, g.yelena, g.soren).result.action, "Søren has been unhorsed"),
        (lambda g: cast_changes.hold(g.control, g.soren, "captive"), "Søren is held"),
        (
            lambda g: replies.decline(g.control, g.round_jousts.jousts[0], [g.soren]),
            "not at a joust",
        ),
        (lambda g: gifts.give(g.control, g.soren, g.wren, Tokens(2)), "cannot meet a stake of 2"),
    ],
)
def test_a_pair_that_can_no_longer_ride_drops_out_and_is_told_why(
    game, control, waiting, ledger_of, mishap, why
):
    challenge = game.agree(game.maud, game.soren, 2)

    cause = mishap(game)

    assert waiting() == []
    assert re.search(f"No bout with Søren.*{why}", ledger_of(game.maud))
    with pytest.raises(Refusal, match=why):
        queue.open_bout(control, challenge)
    history.undo(control, cause)
    assert waiting() == ["Maud v Søren"]


def test_a_stake_in_escrow_keeps_a_pair_its_place(game, waiting):
    game.agree(game.maud, game.soren, 3)
    game.start(2, game.maud, game.yelena)

    assert waiting() == ["Maud v Søren"]


def test_a_victors_next_challenge_does_not_stop_control_undoing_the_result(game, control):
    result = game.win().result
    game.agree(game.maud, game.yelena)

    history.undo(control, result.action)

    assert game.bout(result.action).state == "open"


def test_a_rider_has_one_unanswered_challenge_out_at_a_time(game, control):
    first = game.send(game.maud, game.soren)
    with pytest.raises(Refusal, match="Back out of it first"):
        game.send(game.maud, game.yelena)

    backed_out = challenges.back_out(game.phone(game.maud), first, CHALLENGER)
    game.send(game.maud, game.yelena)

    with pytest.raises(Refusal, match="cannot be undone"):
        history.undo(control, backed_out)


def test_two_who_lapse_and_agree_again_are_queued_once_on_the_new_stake(game, control, waiting):
    game.agree(game.maud, game.soren, 3)
    spent = gifts.give(control, game.maud, game.wren, Tokens(1))
    again = game.agree(game.soren, game.maud, 1)

    history.undo(control, spent)

    assert waiting() == ["Søren v Maud"]
    challenges.back_out(game.phone(game.maud), again, CHALLENGED)
    assert waiting() == []


def test_a_new_challenge_between_two_riders_ends_the_old_until_it_is_undone(game, control, waiting):
    game.agree(game.maud, game.soren, 3)

    new = game.send(game.maud, game.soren, 1)
    assert waiting() == []
    assert "No bout" not in drawn(game, "my_challenges", game.soren.pk)

    history.undo(control, new.action)
    assert waiting() == ["Maud v Søren"]


def test_a_rider_sends_twenty_challenges_a_round_and_control_can_still_queue_them(game, control):
    for _ in range(20):
        game.send(game.maud, game.soren)

    with pytest.raises(Refusal, match="20 challenges this round"):
        game.send(game.maud, game.soren)
    queue.add(control, (game.maud, game.soren), 1)


@pytest.mark.parametrize(("victor", "house", "pact"), [(CHALLENGER, 2, 0), (CHALLENGED, 0, 2)])
def test_riders_on_phones_ride_for_a_house_or_an_alliance(
    game, control, phone_of, victor, house, pact
):
    maud, soren = phone_of(game.maud), phone_of(game.soren)
    post(maud, game.url("ledger/challenge"), challenged=game.soren.pk, renown=2, backing="house")
    challenge = Challenge.objects.get()
    post(soren, game.url(f"ledger/challenges/{challenge.pk}/answer"), renown=2, backing="alliance")
    assert "You ride for River Pact." in drawn(game, "my_challenges", game.soren.pk)

    bouts.call(control, game.bout(queue.open_bout(control, challenge)), victor)

    assert (game.purse(game.ashgrove), game.purse(game.pact)) == ((house, 0), (pact, 0))
    assert (game.purse(game.maud)[0], game.purse(game.soren)[0]) == (3 - pact, 3 - house)


def test_a_phone_cannot_stake_its_houses_purse(game, phone_of):
    sent = {"challenged": game.soren.pk, "renown": 1, "backing": "house_purse"}

    assert post(phone_of(game.maud), game.url("ledger/challenge"), **sent).status_code == 422
    with pytest.raises(Refusal, match="only their own tokens"):
        challenges.issue(game.phone(game.maud), game.maud, game.soren, 1, Backing.HOUSE_PURSE)


def test_a_rider_sees_what_a_counter_and_a_backing_would_come_to(game, phone_of):
    def preview(**offer):
        page = text(phone_of(game.soren).get(game.url("ledger/challenge/preview"), offer))
        return " ".join(re.sub("<[^>]+>", "", page).split())

    all_infamy = preview(side=1, asked=2, infamy=2)
    assert "Win, and you will have 5 renown and 3 infamy (+2 renown)." in all_infamy
    assert "Lose, and you will have 3 renown and 5 infamy (+2 infamy)," in all_infamy
    for_the_house = preview(side=1, asked=2, renown=2, backing="house")
    assert "3 renown and 3 infamy. Brackwater takes the 2 renown that you win." in for_the_house


def test_at_gloaming_nobody_is_next_and_nothing_more_is_agreed(game, control, laptop):
    agreed, unanswered = game.agree(game.maud, game.soren), game.send(game.yelena, game.osric)

    game.advance()

    for player in (game.maud, game.osric):
        assert "High Noon is over" in drawn(game, "my_challenges", player.pk)
        assert drawn(game, "my_turn", player.pk) == ""
    assert not re.search('data-key="[oh]"', text(laptop.get(game.url("board"))))
    with pytest.raises(Refusal, match="High Noon is over"):
        challenges.answer(game.phone(game.osric), unanswered, Tokens(1))
    game.overrule(queue.open_bout, agreed, match="during High Noon")


def test_a_knockout_stops_nobody_outside_it_from_challenging(game, joust):
    Knockout(game, joust).draw(Conditions(1, 0, 1), [game.maud, game.soren])

    assert "Challenge someone" in drawn(game, "my_challenges", game.wren.pk)
    assert "Challenge someone" not in drawn(game, "my_challenges", game.maud.pk)
    with pytest.raises(Refusal, match="already drawn to meet"):
        game.send(game.soren, game.maud)


def test_a_challenge_that_dropped_out_does_not_come_back_beside_the_next(game, control):
    first = game.send(game.maud, game.soren)
    cast_changes.hold(control, game.soren, "captive")
    game.send(game.maud, game.yelena)
    cast_changes.release(control, game.soren)

    with pytest.raises(Refusal, match="Maud backed out"):
        challenges.answer(game.phone(game.soren), first, Tokens(1))


@pytest.mark.parametrize(
    ("challenged", "renown", "why"),
    [
        ("piers", 1, "Piers is not at a joust"),
        ("maud", 1, "two different riders"),
        ("soren", 0, "at least 1 renown"),
        ("soren", 4, "Maud cannot meet a stake of 4 renown"),
    ],
)
def test_a_challenge_that_could_not_be_ridden_is_refused(game, challenged, renown, why):
    with pytest.raises(Refusal, match=why):
        game.send(game.maud, getattr(game, challenged), renown)


def test_nobody_wagers_for_another(game, phone_of):
    at = f"ledger/challenges/{game.send(game.maud, game.soren).pk}"

    assert post(phone_of(game.maud), game.url(f"{at}/answer"), renown=1).status_code == 422
    assert post(phone_of(game.wren), game.url(f"{at}/back-out")).status_code == 404


def test_declining_is_a_demurral_only_if_control_says_so(game, control, laptop):
    excused, shamed = game.send(game.maud, game.soren), game.send(game.yelena, game.soren, 2)
    for challenge in (excused, shamed):
        challenges.decline(game.phone(game.soren), challenge, CHALLENGED)
    assert text(laptop.get(game.url("board"))).count("Søren declined") == 2
    assert not Bout.objects.exists()
    game.start(1, game.yelena, game.osric)

    queue.excuse(control, excused)
    bout = game.bout(queue.count_as_demurral(control, shamed, infamy=1))

    assert (bout.state, bout.result.side, bout.wager.challenge) == ("demurred", 1, Tokens(2))
    assert game.purse(game.soren) == (3, 4)
    assert "Søren declined" not in text(laptop.get(game.url("board")))
    with pytest.raises(Refusal, match="not waiting for a ruling"):
        queue.count_as_demurral(control, shamed, infamy=1)


def test_two_controls_who_open_one_pair_open_one_bout(game, control):
    challenge = game.agree(game.maud, game.soren)
    opened = queue.open_bout(replace(control, key="a"), challenge)

    assert queue.open_bout(replace(control, key="a"), challenge) == opened
    with pytest.raises(Refusal, match=f"as bout {opened.about_number}"):
        queue.open_bout(replace(control, key="b"), challenge)


def test_undoing_the_opening_gives_the_pair_its_place_back(game, control, waiting):
    challenge = game.agree(game.maud, game.soren)
    before = game.state()

    history.undo(control, queue.open_bout(game.sure, challenge, riders_keep_score=True))

    assert (game.state(), waiting()) == (before, ["Maud v Søren"])


def test_the_queue_ends_with_the_round(game, control, waiting):
    challenge = game.agree(game.maud, game.soren)
    game.advance()
    with pytest.raises(Objection, match="during High Noon"):
        queue.open_bout(control, challenge)
    with pytest.raises(Refusal, match="during High Noon"):
        game.send(game.yelena, game.osric)

    game.advance()

    assert waiting() == []
    with pytest.raises(Refusal, match="ended with its round"):
        queue.open_bout(control, challenge)


def test_before_high_noon_a_challenge_tells_nothing_of_who_has_replied(game, control, phone_of):
    game.advance_to("dawn")
    replies.attend(control, game.announce(), [game.soren])
    maud, url = phone_of(game.maud), game.url("ledger/challenge")

    told = {text(post(maud, url, challenged=p.pk, renown=1)) for p in (game.soren, game.piers)}

    assert len(told) == 1
    assert "Søren" not in text(maud.get(url))

"""Travel papers (P1 to P4), and the lords that they put in person (B7, B8)."""

import pytest

from campaign.rules.battles import Army
from campaign.rules.refusal import Question, Refusal
from campaign.rules.tokens import Tokens
from campaign.services import cast_changes, history, papers
from campaign.services.battlefield import battles, sides
from jousts.models import Duel
from jousts.services import duels, replies
from tests.hall.live.drawing import drawn
from tests.pages import errors, post, text


def place(game, player):
    battlefield = game.battlefield
    return player.pk in battlefield.places and str(
        battlefield.cast.lands[battlefield.places[player.pk]].region
    )


def test_nobody_is_anywhere_until_the_first_papers_and_then_all_are_at_home(game, control):
    game.advance()
    game.announce()
    assert game.battlefield.places == {}

    papers.travel(control, game.piers, game.saltmarsh)

    assert [place(game, one) for one in (game.piers, game.wren)] == ["Saltmarsh", "Rookwick"]


def test_with_no_papers_a_character_stays_where_they_last_were(game, control):
    game.advance()
    papers.travel(control, game.piers, game.millford)
    mistake = papers.travel(control, game.piers, game.saltmarsh)
    assert place(game, game.piers) == "Saltmarsh"
    history.undo(control, mistake)

    game.advance_to("dawn")

    assert place(game, game.piers) == "Millford"
    assert game.battlefield.papers == set()


def test_phones_close_at_high_noon_and_control_when_it_ends(game, control):
    game.advance_to("high_noon")
    with pytest.raises(Refusal, match="by phone closed at High Noon"):
        papers.travel(game.phone(game.piers), game.piers, game.millford)
    papers.travel(control, game.piers, game.millford)

    game.advance()

    with pytest.raises(Refusal, match="closed when High Noon ended"):
        papers.travel(control, game.piers, game.saltmarsh)


def test_attending_replaces_papers_and_withdrawing_restores_them(game, control):
    game.advance()
    joust = game.announce()
    papers.travel(control, game.soren, game.region("Fen"))

    replies.attend(control, joust, [game.soren])
    assert place(game, game.soren) == "Millford"

    replies.decline(control, joust, [game.soren])
    assert place(game, game.soren) == "Fen"


def test_a_jouster_or_a_held_player_travels_only_by_overruling(game, control):
    game.advance()
    game.announce()
    cast_changes.hold(control, game.wren, "captive")

    game.overrule(papers.travel, game.maud, game.saltmarsh, match="cannot travel to Saltmarsh")
    game.overrule(papers.travel, game.wren, game.saltmarsh, match="is held")

    assert place(game, game.maud) == place(game, game.wren) == "Saltmarsh"


def test_a_venue_offers_attendance_and_does_not_imply_it(game, laptop):
    game.advance()
    game.announce()
    attending = f"{game.millford.pk}+joust"

    post(laptop, game.url("papers/take"), player=game.soren.pk, destination=game.millford.pk)
    for _ in range(2):
        sent = post(
            laptop,
            game.url("papers/take"),
            player=game.wren.pk,
            destination=attending,
            key="k" * 32,
        )
        assert sent.status_code == 200

    assert set(game.round_jousts.joust_of) == {game.maud.pk, game.wren.pk}
    assert game.campaign.actions.filter(kind="papers").count() == 2
    grid = text(laptop.get(game.url("papers")))
    assert "3 of 7 in" in grid
    corvane = "Corvane 1 to come Osric No papers so still at Oakmoor Wren Millford attends"
    assert corvane in drawn(game, "houses")


def test_papers_are_not_kept_when_the_attendance_is_refused(game, phone_of):
    game.advance()
    game.announce(everyone=False, players=[game.soren])

    sent = post(
        phone_of(game.wren), game.url("ledger/send/papers"), destination=f"{game.millford.pk}+joust"
    )

    assert "Wren is not invited" in text(sent)
    assert game.battlefield.papers == set()


def test_papers_that_lack_a_name_or_a_region_say_which(game, laptop):
    game.advance()

    assert errors(post(laptop, game.url("papers/take"), destination="nowhere")) == {
        "player": "Say whose papers these are.",
        "destination": "Pick a region.",
    }


def test_a_duellist_who_had_sent_papers_does_not_travel(game, control, phone_of):
    game.advance()
    papers.travel(control, game.wren, game.millford)
    papers.travel(game.phone(game.piers), game.piers, game.saltmarsh)
    duel = Duel.objects.get(pk=duels.call_between(control, game.piers, game.soren).about_id)

    fought = game.fight_duel(duel, game.piers, Tokens(), holds_them=True)

    assert place(game, game.piers) == "Crow's Rest"
    assert "Saltmarsh" not in text(phone_of(game.piers).get(game.url("ledger")))
    assert fought.asides == ["Piers does not travel this round, so their papers are set aside."]
    history.undo(control, fought)
    assert place(game, game.piers) == "Saltmarsh"


@pytest.mark.parametrize(
    ("when", "ends"), [("day_break", "Crow's Rest"), ("high_noon", "Saltmarsh")]
)
def test_a_hold_stops_a_journey_that_has_not_yet_been_made(game, control, when, ends):
    game.advance()
    papers.travel(control, game.wren, game.millford)
    papers.travel(control, game.piers, game.saltmarsh)
    game.advance_to(when)

    cast_changes.hold(control, game.piers, "captive")

    assert place(game, game.piers) == ends


def test_control_is_asked_before_holding_one_who_is_bound_for_a_joust(game, control):
    game.advance()
    game.announce()

    with pytest.raises(Question, match="Maud is hosting the joust at Millford, and stays there"):
        cast_changes.hold(control, game.maud, "duelling")


def test_after_overruled_papers_a_phone_has_its_player_in_one_region(game, control, phone_of):
    game.advance()
    replies.attend(control, game.announce(), [game.soren])
    game.overrule(papers.travel, game.soren, game.region("Fen"))

    said = " ".join(
        drawn(game, name, game.soren.pk) for name in ("my_round", "my_papers", "invitations")
    )

    assert "At Fen" in said
    assert "Cannot attack" in said
    assert "Millford" not in said


@pytest.fixture
def battle(game, control):
    """Jérôme has come to Piers's base. Yelena has gone to Søren's region, and he has left it."""
    game.advance()
    papers.travel(control, game.jerome, game.region("Crow's Rest"))
    papers.travel(control, game.yelena, game.saltmarsh)
    papers.travel(control, game.soren, game.millford)
    battle = game.attack("Crow's Rest", "Fen", "Millford", base=game.region("Crow's Rest"))
    game.advance_to("high_noon")
    sides.join(control, battle, Army.DEFENCE, [], [game.banner("Eel Weir")])
    return battle


def lords(game, battle):
    return {str(one) for one in game.fight(battle).fighters.values() if one.bonus.points}


def test_a_lord_is_in_person_at_the_base_to_attack_and_at_the_target_to_defend(game, battle):
    assert lords(game, battle) == {"Piers", "Jérôme", "Yelena"}


def test_control_can_say_otherwise(game, control, battle):
    battles.mark_present(control, battle, game.maud)
    battles.mark_present(control, battle, game.piers, in_person=False)

    assert lords(game, battle) == {"Maud", "Jérôme", "Yelena"}


def test_coming_to_the_table_is_recorded_and_gives_no_bonus(game, control, battle):
    battles.mark_came(control, battle, [game.soren], came=True)

    assert "Søren" not in lords(game, battle)
    assert (
        "Søren was summoned, and came." in game.close(battle, Army.DEFENCE, {}, game.soren).details
    )


def test_one_at_the_base_of_two_attacks_is_in_person_where_their_banner_is(game, control):
    game.advance()
    papers.travel(control, game.piers, game.millford)
    first = game.attack(players=[game.piers], base=game.millford)
    second = game.attack("Crow's Rest", target=game.region("Oakmoor"), base=game.millford)

    assert not game.fight(first).fighters[game.piers.pk].in_person
    assert lords(game, second) == {"Piers"}


def test_the_reason_for_being_in_person_speaks_of_papers_only_if_there_are_some(game, battle):
    reasons = {str(one): one.presence.reason for one in game.fight(battle).fighters.values()}

    assert reasons["Jérôme"] == "their papers put them at the base"
    assert reasons["Piers"] == "with no papers, they are still at the base"


def test_a_place_carried_over_is_shown_to_control_and_its_player(game, control, laptop, phone_of):
    game.advance()
    papers.travel(control, game.piers, game.saltmarsh)
    game.advance_to("dawn")

    assert "still at Saltmarsh" in text(laptop.get(game.url("papers")))
    assert "Still at Saltmarsh" in text(laptop.get(game.url("muster")))
    send = text(phone_of(game.piers).get(game.url("ledger/send")))
    assert "You are still at <b>Saltmarsh</b>" in send


def test_papers_are_read_back_to_whoever_entered_them(game, laptop, phone_of):
    game.advance()
    phone = phone_of(game.wren)

    typed = post(
        laptop, game.url("papers/take"), player=game.piers.pk, destination=game.millford.pk
    )
    sent = post(phone, game.url("ledger/send/papers"), destination=game.saltmarsh.pk)

    assert "<p>Piers travels to Millford." in text(typed)
    assert "<p>Wren travels to Saltmarsh." in text(sent)
    assert "you are at <b>Saltmarsh</b>" in text(phone.get(game.url("ledger/send")))
    latest = "Wren travels to Saltmarsh. Piers travels to Millford."
    assert latest in drawn(game, "houses")

"""A result counts in the round when it happened, and is told once (R1, R3)."""

import pytest

from campaign.hall.chronicle import past
from campaign.hall.chronicle.export import tables
from campaign.hall.chronicle.standings_history import StandingsHistory
from campaign.hall.chronicle.summary import headlines
from campaign.hall.roster import importing
from campaign.hall.roster.planning import ImportPlan
from campaign.rules.battles import Army
from campaign.rules.refusal import Refusal
from campaign.rules.tokens import Tokens
from campaign.services import awards, cast_changes, history
from campaign.services.cast import Cast
from jousts.models import Duel
from jousts.rules.backing import Backing
from jousts.rules.bout import State
from jousts.rules.bracket import FINAL
from jousts.rules.duel import DuelReport, DuelState
from jousts.rules.sides import Side
from jousts.services import bouts, duels, wagers
from jousts.services.knockouts import Conditions
from jousts.services.stakes import Pledge
from tests.game import paper
from tests.hall.live.drawing import drawn
from tests.hall.roster.sheets import grid
from tests.jousts import at_the_table
from tests.jousts.knockout import Knockout
from tests.pages import filled_in, post, text

pytestmark = pytest.mark.usefixtures("no_backups")


def standing_of(game, player):
    """Before play and after each round, by the standings and by the chart."""
    cast = Cast(game.campaign)
    rounds = past.standings_after_each(cast, range(game.today.number + 1)).values()
    found = [
        next(p.tokens.standing for p in one.players if p.who.pk == player.pk) for one in rounds
    ]
    assert StandingsHistory(cast).of_player(cast.seats[player.pk]).standings == found
    return found


def sheet(game, name):
    [table] = [one for one in tables.everything(Cast(game.campaign)) if one.name == name]
    return [dict(zip(table.headings, row, strict=True)) for row in table.rows]


def test_a_bout_made_void_a_round_later_leaves_its_round_and_undo_brings_it_back(game):
    game.to_the_lists()
    bout = game.win(2)
    game.advance_to("dawn")
    assert standing_of(game, game.maud) == [0, 2, 2]

    void = game.void(bout)
    assert standing_of(game, game.maud) == [0, 0, 0]
    assert headlines(Cast(game.campaign), 1) == headlines(Cast(game.campaign), 2) == []

    history.undo(game.control, void)
    assert standing_of(game, game.maud) == [0, 2, 2]


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("purses/award", {"deed": "award", "players": "maud", "reason": "A feast"}),
        ("purses/gift", {"giver": "wren", "receiver": "maud"}),
    ],
)
def test_tokens_entered_late_count_in_their_round_and_twice_is_asked_about(
    game, laptop, path, form
):
    game.advance_to("dawn"), game.advance_to("dawn")
    form = {key: getattr(getattr(game, value, None), "pk", value) for key, value in form.items()}

    answers = [
        post(laptop, game.url(path), renown=1, round=1, device="a", **form) for _ in range(2)
    ]

    assert standing_of(game, game.maud) == [0, 1, 1]
    assert "Were there two?" in text(answers[1])
    assert "Round 3 has not begun" in text(post(laptop, game.url(path), renown=1, round=3, **form))
    line = sheet(game, "Ledger")[-1]
    assert (line["Round"], line["Counts in round"]) == (2, 1)


def test_a_late_bout_pays_the_house_that_its_rider_was_in_then(game):
    game.advance_to("dawn"), game.advance_to("dawn")
    cast_changes.move(game.control, game.maud, game.corvane)
    pledges = Pledge(Tokens(2), backing=Backing.HOUSE), Pledge(Tokens(2))

    game.enter_late(
        game.campaign.rounds.first(), (game.maud, game.soren), paper(pledges, State.WON, Side(0))
    )

    assert (game.purse(game.ashgrove), game.purse(game.corvane)) == ((2, 0), (0, 0))


def test_passes_that_tell_another_story_are_marked_as_set_aside(game, read):
    game.to_the_lists()
    bout = game.start(1)
    for _ in range(2):
        at_the_table.award_pass(game.control, bout, Side.CHALLENGER)
    assert "sets these passes aside" not in read(f"bouts/{bout.pk}")

    game.change_victor(bout, Side.CHALLENGED)

    assert "Søren is the victor" in read(f"bouts/{bout.pk}")
    assert "sets these passes aside" in read(f"bouts/{bout.pk}")


@pytest.mark.parametrize("step", [1, -1])
def test_a_void_duel_whose_demurral_is_void_is_not_due(game, step):
    game.to_the_lists()
    bout = game.challenge()
    wagers.demur(game.control, bout, Side.CHALLENGED)
    duels.call(game.control, bout)
    duel = Duel.objects.get()
    game.advance_to("dawn")
    duels.record(game.control, duel, DuelReport(DuelState.REFUSED, tokens=Tokens(infamy=2)))

    *_, last = [game.void(known) for known in (duel, bout)[::step]]

    assert not Duel.objects.pending().exists()
    assert (last.asides, game.purse(game.soren)) == ([], (3, 3))


@pytest.fixture
def lists(game):
    lists = Knockout(game, game.to_the_lists())
    lists.draw(Conditions(stake=1, prize=2))
    return lists


def test_a_void_final_that_was_ridden_again_cannot_be_won_a_second_time(game, lists):
    lists.win(2), lists.win(3)
    game.void(void := lists.win(FINAL))
    again = lists.win(FINAL, Side.CHALLENGED)
    before = game.state()

    with pytest.raises(Refusal, match=f"decided again, by bout {again.number}"):
        game.change_victor(void, Side.CHALLENGER)

    assert game.state() == before


def test_a_copied_bracket_says_that_a_later_pair_stands(game, lists):
    semi_final, _, _ = lists.win(2), lists.win(3), lists.open(FINAL)

    game.change_victor(semi_final, Side.CHALLENGED)

    copies = [*lists.display.transcribed["The bracket"], *lists.display.transcribed["The final"]]
    assert all("Maud against Søren had begun when" in copy.text for copy in copies)


def test_a_final_left_unridden_is_entered_from_paper_a_round_later(game, lists, laptop):
    lists.win(2), lists.win(3)
    game.advance_to("dawn")
    url = game.url(f"challenges/{lists.state.queued[FINAL].pk}/late")
    assert url in laptop.get(game.url(f"jousts/{lists.joust.pk}/knockout")).text

    answers = [post(laptop, url, **filled_in(laptop, url) | {"ending": 1}) for _ in range(2)]

    assert str(lists.state.champion) == "Søren"
    assert standing_of(game, game.soren) == [0, 4, 4]
    assert "no longer waiting" in text(answers[1])


def test_the_same_demurral_from_paper_is_asked_about(game, laptop):
    game.advance()
    slip = {"round": 1, "ending": "demurred_1", "shame": 1, "device": "a"}
    riders = {"challenger": game.maud.pk, "challenged": game.soren.pk}

    answers = [post(laptop, game.url("bouts/late"), **slip, **riders) for _ in range(2)]

    assert "Did it happen twice?" in text(answers[1])
    assert game.purse(game.soren) == (3, 4)


def test_a_summary_holds_all_of_the_land_that_it_counts(game, read):
    game.advance()
    names = ["Millford", "Fen", "Crow's Rest", "Saltmarsh", "Oakmoor"]
    for name in names:
        game.cede(game.region(name), game.wren)

    first, rest = read("history", round=1).split("and 1 more")

    assert "Saltmarsh passed from Søren to Wren" in first
    assert rest.startswith(" Oakmoor passed from Osric to Wren")


def test_a_round_with_a_drawn_bout_or_a_duel_did_not_pass_in_peace(game):
    game.to_the_lists()
    bouts.call(game.control, game.start(), None)
    game.advance_to("dawn")
    assert drawn(game, "herald_headlines") == "In round 1 1 bout was drawn at Millford."

    duel = Duel.objects.get(pk=duels.call_between(game.control, game.maud, game.wren).about_id)
    game.fight_duel(duel, game.wren, Tokens())
    game.advance_to("dawn")
    assert drawn(game, "herald_headlines") == "In round 2 Wren won a duel with Maud."


def test_an_import_leaves_a_conquered_region_with_its_holder_and_says_so(game):
    game.advance_to("high_noon")
    game.close(game.attack("Fen"), Army.ATTACK, {}, game.jerome)
    roster = grid("House,Character,Region\nBrackwater,Ivo,Saltmarsh")

    notes = ImportPlan(Cast(game.campaign), roster).notes
    importing.import_roster(game.control, roster)

    assert "Row 2: Saltmarsh has since gone to Jérôme, and stays." in notes
    assert game.holder(game.saltmarsh) == "Jérôme"


def test_an_import_that_reassigns_a_region_tells_everyone(game, read, news):
    game.advance()
    roster = grid("House,Character,Region\nBrackwater,Ivo,Saltmarsh")

    cautions = ImportPlan(Cast(game.campaign), roster, ["row:2=new"]).cautions
    importing.import_roster(game.control, roster, ["row:2=new"])

    assert cautions == ["Row 2: Ivo takes Saltmarsh from Søren."]
    assert "Ivo takes Saltmarsh from Søren." in read("history", kind="land")
    assert news(game.soren).startswith("You lost Saltmarsh, reassigned by the roster.")


def test_the_workbook_has_each_bouts_joust_each_battles_spoils_and_the_duels(game):
    joust = game.to_the_lists()
    game.win()
    game.close(game.attack("Fen"), Army.ATTACK, {game.jerome: 2, game.soren: 1}, game.jerome)
    duel = Duel.objects.get(pk=duels.call_between(game.control, game.maud, game.wren).about_id)
    game.fight_duel(duel, game.wren, Tokens(2, 1), loser_pays=True)
    awards.award(game.control, [game.maud], Tokens(1), "A feast")

    [bout], [battle], [fought] = (sheet(game, name) for name in ("Bouts", "Battles", "Duels"))

    assert (bout["Joust"], bout["Venue"]) == (joust.pk, "Millford")
    assert (battle["Holder afterwards"], battle["Renown"]) == ("Jérôme", "Jérôme 2; Søren 1")
    assert list(fought.values())[1:] == [1, "Maud", "Wren", "fought", "Wren", 2, "The loser", 1]

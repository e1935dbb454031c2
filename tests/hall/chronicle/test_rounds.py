from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.hall.chronicle import passages
from campaign.rules.tokens import Tokens
from campaign.services import awards, history
from tests.hall.chronicle.reading import enter_late, listed_on, ride_out, unfolded
from tests.pages import text


def test_passes_fold_away_and_leave_the_wager_and_the_result(game, laptop):
    game.to_the_lists()
    ride_out(game, game.start(1))

    page = laptop.get(game.url("history"))

    assert "Pass 1 went to Maud" in text(page)
    assert "Pass 1 went to Maud" not in unfolded(page)
    for words in ("Maud challenged Søren", "Søren accepted", "Maud unhorsed Søren", "Ada · High"):
        assert words in unfolded(page)


def test_a_result_stays_unfolded_when_a_correction_follows_it(game, control, laptop):
    game.to_the_lists()
    ride_out(game, bout := game.start(1))
    game.void(bout, "Loaded dice")

    assert "Pass 2 went to Maud" in unfolded(laptop.get(game.url("history")))


def test_bouts_ridden_side_by_side_are_told_one_at_a_time(game, found):
    game.to_the_lists()
    first, second = game.start(1), game.start(1, game.yelena, game.osric)
    ride_out(game, first)
    ride_out(game, second)

    about = dict(game.campaign.actions.values_list("pk", "about"))
    told = [about[pk] for pk in found(round=1, kind="bouts")]

    assert told == [first.subject] * 8 + [second.subject] * 8


def test_a_bout_entered_late_is_listed_in_its_own_round(game, laptop, found):
    first_dawn = game.advance()
    second_dawn = game.advance_to("dawn")
    late = enter_late(game)

    assert late.pk in found(round=1)
    assert found(round=2) == [second_dawn.pk]
    assert found()[:2] == [second_dawn.pk, late.pk]
    assert found(round=1)[0] == first_dawn.pk
    assert "Ada · round 2, Dawn" in text(laptop.get(game.url("history"), {"round": 1}))


def test_a_dawn_that_was_undone_stays_in_the_round_that_goes_on(game, control, found):
    game.advance()
    dawn = game.advance_to("dawn")
    undoing = history.undo(control, dawn)

    assert found(round=1)[-2:] == [dawn.pk, undoing.pk]


def test_the_pages_hold_each_line_once_and_print_holds_them_all(game, laptop, found, monkeypatch):
    monkeypatch.setattr(passages, "PASSAGES_A_PAGE", 12)
    game.to_the_lists()
    game.win(1)
    everything = sorted(game.campaign.actions.values_list("pk", flat=True))

    pages = [found(page=number) for number in (1, 2, 3)]

    assert sorted(pk for page in pages for pk in page) == everything
    assert found(page=99) == pages[-1]
    assert listed_on(laptop.get(game.url("history/print"))) == everything


def test_print_unfolds_every_pass_unless_asked_not_to(game, laptop):
    game.to_the_lists()
    ride_out(game, game.start(1))
    url = game.url("history/print")

    assert "Pass 1 went to Maud" in unfolded(laptop.get(url, {"round": 1}))
    assert "Pass 1 went to Maud" not in text(laptop.get(url, {"round": 1, "brief": 1}))


def test_a_page_takes_no_more_queries_as_rounds_go_by(game, found):
    def queries():
        counts = []
        for asked in ({}, {"round": 1}, {"q": "maud"}, {"kind": "land"}):
            with CaptureQueriesContext(connection) as made:
                found(**asked, house=game.ashgrove.pk)
            counts.append(len(made))
        return counts

    game.to_the_lists()
    game.win(1)
    at_first = queries()
    for _ in range(2):
        game.to_the_lists()
        game.win(1)
        enter_late(game)

    assert queries() == at_first


def test_an_organiser_reads_private_lines_and_is_offered_no_undo(game, control, organiser, laptop):
    award = awards.award(control, [game.wren], Tokens(1), "A feast")

    page = text(organiser.get(game.url("history")))

    assert "A feast" in page
    assert f"history/{award.pk}/undo" not in page
    assert f"history/{award.pk}/undo" in text(laptop.get(game.url("history")))

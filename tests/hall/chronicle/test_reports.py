import re

from campaign.hall.chronicle import past
from campaign.hall.chronicle.chart import Chart, Course
from campaign.hall.chronicle.honours import Feat, Honour, honours
from campaign.rules.tokens import Tokens
from campaign.services import awards, cast_changes, setup
from campaign.services.cast import Cast
from jousts.rules.sides import Side
from jousts.services import corrections
from tests.hall.chronicle.reading import enter_late, ride_out, slip
from tests.pages import text


def after(game, number):
    then = past.standings_after(Cast(game.campaign), number)
    places = [*then.players, *then.houses, *then.alliances]
    return {place.who.name: (place.rank, place.tokens) for place in places}


def feats(game):
    return [[(f.who, f.score) for _, f in one.places] for one in honours(Cast(game.campaign))]


def test_a_rounds_standings_stay_as_they_were_whatever_happens_later(game, control):
    game.to_the_lists()
    game.win(2)
    awards.award(control, [game.wren, game.pact], Tokens(5), "A feast")
    as_it_ended = after(game, 1)
    game.advance_to("dawn")

    cast_changes.move(control, game.maud, game.brackwater)
    cast_changes.ally(control, game.maud, game.pact)
    enter_late(game)
    cast_changes.hand_over(control, game.region("Rookwick"), None)
    cast_changes.retire(control, game.wren)
    dunmere = game.campaign.houses.get(pk=setup.add_house(control, "Dunmere").about_id)
    setup.add_player(control, "Edda", dunmere)

    assert after(game, 1) == as_it_ended
    assert as_it_ended["Ashgrove"][1] == Tokens(11, 9)
    assert after(game, 2)["Ashgrove"][1] == Tokens(7, 6)
    game.advance_to("dawn")
    assert after(game, 2) == after(game, 3)


def test_the_standings_page_shows_the_round_asked_for(game, control, laptop):
    game.advance()
    game.advance_to("dawn")
    awards.award(control, [game.wren], Tokens(17), "A feast")

    first = text(laptop.get(game.url("history/standings"), {"round": 1}))

    assert "at the end of round 1" in first
    assert "+17" not in first
    assert "+17" in text(laptop.get(game.url("history/standings")))


def test_a_chart_spans_its_figures_and_starts_a_latecomer_late():
    chart = Chart.of([Course(1, "Maud", [0, 3, -1]), Course(2, "Edda", [None, 0, 1])])

    assert [standing for standing, _ in chart.up] == [-1, 0, 1, 2, 3]
    assert chart.traces[0].points == [(0, 75), (50, 0), (100, 100)]
    assert chart.traces[1].points == [(50, 75), (100, 50)]
    assert chart.rows == [(0, None), (3, 0), (-1, 1)]


def test_of_many_houses_six_are_drawn_boldly_and_any_can_be_chosen(game, control, laptop):
    added = [setup.add_house(control, f"House {n}").about_id for n in range(6)]
    url = game.url("history/charts")

    def drawn(**asked):
        page = text(laptop.get(url, asked))
        assert "style=" not in page
        return re.findall(r'<polyline class="trace [^>]+><title>(.*?)<', page)

    assert len(drawn()) == 6 + 1
    assert drawn(houses=added[-1], player=game.wren.pk) == ["House 5", "Wren"]
    assert "Untick some" in text(laptop.get(url, {"houses": [*added, game.corvane.pk]}))


def test_a_campaign_with_no_cast_has_every_page(laptop):
    setup.create_campaign("Bare", None)

    for path in ("", "/print", "/standings", "/charts", "/honours", "/campaign.xlsx"):
        assert laptop.get(f"/c/bare/history{path}").status_code == 200


def test_honours_follow_corrections_and_forget_void_bouts(game, control, laptop):
    game.to_the_lists()
    ride_out(game, long := game.start(1))
    rich = game.win(3, game.yelena, game.osric)
    assert feats(game) == [
        [("Maud", 1), ("Yelena", 1)],
        [("Yelena unhorsed Osric", 6), ("Maud unhorsed Søren", 2)],
        [("Maud unhorsed Søren", 2)],
    ]

    corrections.void(control, long, "Loaded dice")
    corrections.correct(control, rich, slip(2, Side.CHALLENGED), "Misheard")

    assert feats(game) == [[("Osric", 1)], [("Osric unhorsed Yelena", 4)], []]
    assert "Osric unhorsed Yelena" in text(laptop.get(game.url("history/honours")))


def test_a_crowded_place_says_how_many_go_unnamed():
    honour = Honour.among("", "", [Feat(score, "") for score in [3, *[2] * 11, 1]])

    assert [rank for rank, _ in honour.places] == [1, *[2] * 9]
    assert honour.unnamed == 2

import re
from collections import Counter

from campaign.hall.chronicle import past
from campaign.hall.chronicle.chart import Chart
from campaign.hall.chronicle.honours import Feat, Honour, honours
from campaign.hall.chronicle.standings_history import Series, StandingsHistory
from campaign.rules.battles import Army
from campaign.rules.tokens import Tokens
from campaign.services import awards, cast_changes, history, setup
from campaign.services.battlefield.spoils import Spoils
from campaign.services.cast import Cast
from jousts.rules.sides import Side
from tests.hall.chronicle.reading import ride_out, slip
from tests.pages import text


def after(game, number):
    then = past.standings_after(Cast(game.campaign), number)
    places = [*then.players, *then.houses, *then.alliances]
    return {place.who.name: (place.rank, place.tokens) for place in places}


def feats(game):
    groups = honours(Cast(game.campaign)).values()
    return [[(p.feat.who, p.score) for p in one.places] for group in groups for one in group]


def test_a_rounds_standings_stay_as_they_were_whatever_happens_later(game, control):
    game.to_the_lists()
    game.win(2)
    awards.award(control, [game.wren, game.pact], Tokens(5), "A feast")
    as_it_ended = after(game, 1)
    game.advance_to("dawn")

    cast_changes.move(control, game.maud, game.brackwater)
    cast_changes.ally(control, game.maud, game.pact)
    awards.award(control, [game.piers], Tokens(1), "A song")
    game.cede(game.region("Rookwick"), None)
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

    first = text(laptop.get(game.url("history"), {"round": 1}))

    assert "<h2>Round 1</h2>" in first
    assert "+17" not in first
    assert "<td>+17" in text(laptop.get(game.url("history"), {"round": 2}))


def series(pk, *standings):
    return Series(pk, f"House {pk}", None, list(standings))


def test_a_chart_spans_its_figures_and_starts_a_latecomer_late():
    chart = Chart.of([series(1, 0, 3, -1), series(2, None, 0, 1)])

    assert [standing for standing, _ in chart.up] == [-1, 0, 1, 2, 3]
    assert [trace.points for trace in chart.traces] == ["50,75 100,50", "0,75 50,0 100,100"]


def test_a_growing_chart_keeps_its_axes_and_is_led_by_that_rounds_leader():
    every_series = [series(1, 0, 3, -1), series(2, 0, 0, 1), series(3, None, None, 2)]

    chart = Chart.of(every_series, until=1)

    assert chart.up == Chart.of(every_series).up
    assert [trace.points for trace in chart.traces] == ["0,75 50,0", "0,75 50,75"]


def test_lines_that_end_together_each_have_a_label_of_their_own():
    chart = Chart.of([series(0, 0, 9), *(series(pk, 0, 0) for pk in range(1, 5))])

    taken = [row for row, label in enumerate(chart.rows) if label]
    assert taken == [1, 8, 9, 10, 11]


def test_every_house_is_drawn_in_its_colours_and_any_can_be_picked_out(game, control, laptop):
    added = [setup.add_house(control, f"House {n}").about_id for n in range(11)]

    def drawn(**asked):
        page = text(laptop.get(game.url("history/charts"), asked))
        return {name: look for look, name in re.findall(r'"trace (.*?)">\s*<title>(.*?)<', page)}

    assert len(drawn()) == 14 + 1
    assert drawn()["Brackwater"].startswith("field-blue charge-silver")
    picked = drawn(houses=added[-1], player=game.wren.pk)
    assert [name for name, look in picked.items() if "bold" in look] == ["House 10", "Wren"]


def test_a_course_follows_a_dawn_that_was_undone_and_came_again(game, control):
    def wrens():
        return StandingsHistory(Cast(game.campaign)).of_player(game.seat(game.wren)).standings

    game.advance()
    dawn = game.advance_to("dawn")
    assert wrens() == [0, 0, 0]

    history.undo(control, dawn)
    awards.award(control, [game.wren], Tokens(5), "A feast")
    game.advance()

    assert wrens() == [0, 5, 5]


def test_a_campaign_with_no_cast_has_every_page(laptop):
    setup.create_campaign("Bare", None)

    for path in ("", "/print", "/charts", "/honours", "/campaign.xlsx"):
        assert laptop.get(f"/c/bare/history{path}").status_code == 200


def test_honours_follow_corrections_and_forget_void_bouts(game, control, laptop):
    game.to_the_lists()
    ride_out(game, long := game.start(1))
    rich = game.win(3, game.yelena, game.osric)
    assert feats(game)[:3] == [
        [("Maud", 1), ("Yelena", 1)],
        [("Yelena unhorsed Osric", 6), ("Maud unhorsed Søren", 2)],
        [("Maud unhorsed Søren", 2)],
    ]

    game.advance_to("dawn")
    assert feats(game)[0] == [("Maud", 1), ("Yelena", 1)]
    voiding = game.void(long, "Loaded dice")
    game.put_right(rich, slip(2, Side.CHALLENGED), "Misheard")

    assert feats(game)[:3] == [[("Osric", 1)], [("Osric unhorsed Yelena", 4)], []]
    assert "Osric unhorsed Yelena" in text(laptop.get(game.url("history/honours")))

    history.undo(control, voiding)
    assert feats(game)[2] == [("Maud unhorsed Søren", 2)]


def test_honours_cover_battles_and_land_as_last_corrected(game, control):
    game.advance()
    battle = game.attack("Fen")
    game.advance_to("high_noon")
    game.close(battle, Army.ATTACK, {}, game.jerome)
    game.advance_to("dawn")
    won, greatest, land, widest = feats(game)[3:]
    assert won == land == [("Jérôme", 1)]
    assert greatest[0][0] == "Ashgrove won the battle for Saltmarsh"
    assert widest == [("Ashgrove", 4), ("Corvane", 2), ("Brackwater", 1)]

    game.put_right(battle, Spoils(Army.DEFENCE, game.soren.pk, {}), "Miscounted")
    won, greatest, land, _ = feats(game)[3:]
    assert (won, land) == ([("Søren", 1)], [])
    assert greatest[0][0] == "Ashgrove was driven off from Saltmarsh"

    game.void(battle, "Never fought")
    assert feats(game)[3:6] == [[], [], []]


def test_a_crowded_place_says_how_many_go_unnamed():
    scores = Counter(dict(enumerate([3, *[2] * 6, 1])))

    honour = Honour.among("", "", scores, lambda ids: dict.fromkeys(ids, Feat("")))

    assert [place.rank for place in honour.places] == [1, 2, 2, 2, 2]
    assert honour.unnamed == 2

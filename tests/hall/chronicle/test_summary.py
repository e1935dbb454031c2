from campaign.hall.chronicle.summary import MAX_HEADLINES, RoundSummary, headlines
from campaign.rules.battles import Army
from campaign.rules.tokens import Tokens
from campaign.services import awards, gifts
from campaign.services.battlefield.spoils import Spoils
from campaign.services.cast import Cast
from jousts.rules.sides import Side
from tests.hall.chronicle.reading import enter_late, slip


def told(game, number=1):
    game.campaign.refresh_from_db()
    return [headline.sentence for headline in headlines(Cast(game.campaign), number)]


def conquer(game):
    battle = game.attack("Crow's Rest")
    game.close(battle, Army.ATTACK, {game.piers: 1}, game.piers)
    return battle


def test_a_round_is_told_in_a_few_headlines_which_later_rounds_leave_alone(game, control):
    game.to_the_lists()
    game.win(2)
    game.win(1, game.maud, game.osric)
    conquer(game)
    as_it_ended = told(game)

    game.advance_to("dawn")
    game.cede(game.saltmarsh, game.wren)
    awards.award(control, [game.wren], Tokens(9), "A feast")

    assert told(game) == as_it_ended
    assert len(as_it_ended) == MAX_HEADLINES
    assert as_it_ended == [
        "Saltmarsh passed from Søren to Piers, in battle 1.",
        "Maud won 2 bouts at Millford.",
        "Ashgrove took the lead.",
        "Maud rose furthest, by 3.",
        "Søren fell furthest, by 2.",
    ]
    assert told(game, 2)[:2] == [
        "Saltmarsh passed from Piers to Wren, handed over by Control (A treaty).",
        "Corvane took the lead.",
    ]


def test_hidden_standings_make_no_headline_and_are_summed_up_only_for_staff(game, control):
    game.advance()
    game.configure(standings_hidden=True)
    awards.award(control, [game.wren], Tokens(9), "A feast")

    assert told(game) == []
    assert RoundSummary(Cast(game.campaign), 1).players is None
    [rose] = RoundSummary(Cast(game.campaign), 1, sees_all=True).players.rose
    assert (rose.place.who.name, rose.change) == ("Wren", 9)


def test_a_secret_order_and_a_round_not_played_make_no_headline(game):
    game.advance()
    game.attack("Crow's Rest")

    assert told(game, 0) == told(game, 1) == told(game, 2) == []


def test_a_summary_follows_corrections(game, control):
    game.to_the_lists()
    game.configure(standings_hidden=True)
    game.void(game.win(1), "Loaded dice")
    bout = game.win(1, game.yelena, game.osric)
    game.put_right(bout, slip(1, Side.CHALLENGED), "Misheard")
    game.put_right(conquer(game), Spoils(Army.DEFENCE, game.soren.pk, {}), "Misread")
    game.advance_to("dawn")
    enter_late(game)

    assert sorted(told(game)) == [
        "Ashgrove was driven off from Saltmarsh.",
        "Osric won 1 bout at Millford.",
        "Piers won 1 bout.",
    ]


def test_only_staff_are_told_of_overrulings(game):
    game.advance()
    overruled = game.overrule(gifts.give, game.maud, game.wren, Tokens(0, 2))

    assert RoundSummary(Cast(game.campaign), 1, sees_all=True).overruled == [overruled]
    assert RoundSummary(Cast(game.campaign), 1).overruled == []

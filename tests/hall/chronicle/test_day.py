from campaign.hall.chronicle import day
from campaign.hall.chronicle.day import Day
from campaign.rules.battles import Army
from campaign.services.cast import Cast
from tests.pages import text


def told(game, player, page=None):
    chapters = Day(Cast(game.campaign), player.pk, page).chapters
    return {one.number: [deed.sentence for deed in one.deeds] for one in chapters}


def test_a_day_has_each_rounds_bouts_battles_and_land(game, control):
    game.to_the_lists()
    game.win(2)
    game.void(game.win(1, game.yelena, game.osric), "Loaded dice")
    game.advance_to("dawn")
    battle = game.attack("Fen")
    game.advance_to("high_noon")
    game.close(battle, Army.ATTACK, {}, game.jerome)

    assert told(game, game.soren) == {
        2: [
            "You defended Saltmarsh, and lost.",
            "You lost Saltmarsh, in battle 1. It passed to Jérôme.",
        ],
        1: ["Maud unhorsed you."],
    }
    assert told(game, game.jerome)[2] == [
        "You attacked Saltmarsh, and won.",
        "You gained Saltmarsh, in battle 1. It was held by Søren.",
    ]
    assert told(game, game.maud)[1] == ["You unhorsed Søren."]
    assert told(game, game.yelena)[1] == []


def test_a_defender_is_not_told_of_a_secret_order(game):
    game.advance()
    game.attack("Fen")

    assert told(game, game.soren) == {1: []}


def test_hidden_standings_leave_a_player_their_own_and_not_their_place(game, phone_of):
    game.to_the_lists()
    game.win(2)
    phone = phone_of(game.soren)
    assert "place 7" in text(phone.get(game.url("ledger/day")))

    game.configure(standings_hidden=True)

    page = text(phone.get(game.url("ledger/day")))
    assert "Standing <b>−2</b>" in page
    assert "place 7" not in page


def test_a_long_day_comes_in_pages_the_latest_first(game, monkeypatch):
    monkeypatch.setattr(day, "ROUNDS_A_PAGE", 2)
    for _ in range(3):
        game.advance_to("dawn")

    assert [list(told(game, game.maud, page)) for page in ("1", "2")] == [[3, 2], [1]]

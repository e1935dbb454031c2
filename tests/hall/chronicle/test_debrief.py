import re

from campaign.rules.battles import Army
from tests.hall.chronicle.reading import words
from tests.pages import text


def slides(client, game):
    page = text(client.get(game.url("history/debrief/print")))
    return re.findall(r'<article class="slide.*?</article>', page, re.S)


def test_the_slides_tell_each_round_and_print_has_them_all(game, organiser):
    game.to_the_lists()
    game.win(2)
    game.advance_to("dawn")

    printed = slides(organiser, game)

    assert len(printed) == 1 + 2 * 2 + 2 + 1
    assert "Maud won 1 bout at Millford." in printed[1]
    assert "Leading House Ashgrove" in words(printed[-1])
    for number, slide in enumerate(printed, 1):
        assert slide in text(organiser.get(game.url("history/debrief"), {"slide": number}))


def test_though_staff_show_it_the_hall_sees_no_hidden_standing(game, laptop):
    game.to_the_lists()
    game.win(2)
    telling = re.compile('class="chart"|the lead|furthest|Leading')
    assert len(set(telling.findall("".join(slides(laptop, game))))) == 4

    game.configure(standings_hidden=True)

    assert not telling.search("".join(slides(laptop, game)))


def test_nor_a_secret_order(game, laptop):
    game.advance()
    before = slides(laptop, game)

    game.attack("Fen")

    assert slides(laptop, game) == before


def test_each_rounds_map_plays_that_rounds_conquests_as_they_were_put_right(game, laptop):
    game.advance()
    battle = game.attack("Fen")
    game.advance_to("high_noon")
    game.close(battle, Army.ATTACK, {}, game.jerome)
    game.advance_to("dawn")

    _, _, first, _, second, *_ = slides(laptop, game)

    assert "Saltmarsh has gone to Jérôme of Ashgrove." in first
    assert re.findall(r'class="territory ([^"]*turning[^"]*)', first + second) == [
        "field-red turning charge-blue"
    ]
    assert "Saltmarsh Jérôme of Ashgrove" in words(second)
    game.void(battle)
    _, _, first, _, second, *_ = slides(laptop, game)
    assert "turning" not in first
    assert "Saltmarsh Søren of Brackwater" in words(second)


def test_the_realm_page_shows_the_round_asked_for(game, phone_of):
    game.advance()
    game.advance_to("dawn")
    battle = game.attack("Fen")
    game.advance_to("high_noon")
    game.close(battle, Army.ATTACK, {}, game.jerome)
    phone, url = phone_of(game.wren), game.url("ledger/history")

    assert "Saltmarsh Søren" in words(text(phone.get(url, {"round": 1})))
    assert "Saltmarsh Jérôme of Ashgrove" in words(text(phone.get(url)))

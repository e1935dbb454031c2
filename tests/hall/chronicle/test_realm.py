from campaign.hall.chronicle.realm import realm_after, realm_now
from campaign.rules.battles import Army
from campaign.services import cast_changes, setup
from campaign.services.cast import Cast
from tests.hall.live.drawing import drawn


def tiles(game, after=None):
    cast = Cast(game.campaign)
    realm = realm_now(cast, game.today) if after is None else realm_after(cast, after)
    return {tile.region.name: tile for homeland in realm for tile in homeland.tiles}


def test_a_region_stays_with_its_home_house_and_takes_its_holders_colours(game, control):
    game.cede(game.saltmarsh, game.maud)

    _, brackwater, _ = realm_now(Cast(game.campaign), game.today)

    assert brackwater.house == game.brackwater
    assert [(t.region.name, t.holder.house, t.is_in_other_hands) for t in brackwater.tiles] == [
        ("Eel Weir", game.brackwater, False),
        ("Saltmarsh", game.ashgrove, True),
    ]
    assert "Maud of Ashgrove" in drawn(game, "realm")


def test_a_joust_is_marked_at_once_and_a_battle_only_from_high_noon(game):
    game.advance()
    game.announce()
    before_the_order = drawn(game, "realm")
    game.attack("Fen")

    assert tiles(game)["Millford"].has_joust
    assert drawn(game, "realm") == before_the_order
    assert not tiles(game, after=1)["Saltmarsh"].has_battle

    game.advance_to("high_noon")
    assert [name for name, tile in tiles(game).items() if tile.has_battle] == ["Saltmarsh"]


def test_a_past_round_keeps_its_holders_their_houses_and_its_marks(game, control):
    game.to_the_lists()
    game.close(game.attack("Fen"), Army.ATTACK, {}, game.jerome)
    game.advance_to("dawn")
    cast_changes.move(control, game.jerome, game.corvane)
    game.cede(game.millford, None)
    setup.add_region(control, "Newland", game.corvane)

    before_play, first, now = (tiles(game, after=number) for number in (0, 1, 2))

    assert before_play["Saltmarsh"].holder.name == "Søren"
    assert (first["Saltmarsh"].holder.name, first["Saltmarsh"].has_battle) == ("Jérôme", True)
    assert first["Saltmarsh"].holder.house == game.ashgrove
    assert (first["Millford"].holder.name, first["Millford"].has_joust) == ("Maud", True)
    assert now["Saltmarsh"].holder.house == game.corvane
    assert (now["Millford"].holder, now["Millford"].has_joust) == (None, False)
    assert now.keys() - first.keys() == {"Newland"}

"""What the muster and a phone say of a player. Random play checks it against the services."""

from campaign.rules.battles import Army
from campaign.services import cast_changes, papers
from campaign.services.battlefield import banners, muster, orders
from campaign.services.battlefield.orders import Plan
from tests.pages import text


def row(game, player):
    return muster.row(game.battlefield, game.seat(player), sees_secrets=True)


def test_there_is_no_bonus_without_a_banner_that_can_fly(game, control):
    game.advance()
    assert not row(game, game.piers).no_bonus

    banners.stand_down(control, game.banner("Crow's Rest"), True)
    game.cede(game.region("Rookwick"), game.osric, with_banner=True)

    assert row(game, game.piers).no_bonus
    assert row(game, game.wren).no_bonus
    assert [note.name for note in row(game, game.osric).banners] == [
        "Oakmoor banner",
        "Rookwick banner",
    ]


def test_a_phone_does_not_contradict_an_overruling(game, phone_of):
    game.advance()
    game.announce()
    game.overrule(orders.order, Plan(game.saltmarsh, game.ashgrove), [game.maud])

    page = text(phone_of(game.maud).get(game.url("ledger")))

    assert "In the attack on Saltmarsh, and can join no other" in page
    assert "cannot attack" not in page.lower()


def test_a_banner_may_do_only_what_its_carrier_may(game, control):
    game.to_the_lists()
    game.lend("Millford", game.osric)
    cast_changes.hold(control, game.wren, "captive")

    assert row(game, game.maud).banners[0].use == "may only defend"
    assert row(game, game.wren).banners[0].use == "cannot be committed while Wren is held"


def test_a_summons_is_on_every_tab_and_in_the_list_of_riders(game, laptop, phone_of):
    game.to_the_lists()
    game.attack("Crow's Rest")

    for tab in ("", "/send", "/realm", "/history", "/standings"):
        assert "You are summoned" in text(phone_of(game.soren).get(game.url(f"ledger{tab}"))), tab
    riders = text(laptop.get(game.url("table"))).split('data-panel="riders')[1]
    assert "summoned" in riders.lower()


def test_the_muster_gives_the_tallys_answer_before_and_after_the_verdict(game, control, laptop):
    game.advance()
    papers.travel(control, game.piers, game.millford)
    battle = game.attack("Crow's Rest", "Fen", players=[game.maud], base=game.region("Fen"))
    game.advance_to("high_noon")

    def said():
        rows = (row(game, player) for player in (game.jerome, game.piers, game.maud, game.wren))
        return [one.bonus_in or one.no_bonus for one in rows]

    the_battle = "the battle for Saltmarsh"
    assert said() == [the_battle, "not at the base, Fen", f"no own banner in {the_battle}", ""]
    assert "No Banner Lord bonus: not at the base, Fen" in text(laptop.get(game.url("muster")))

    game.close(battle, Army.ATTACK, {}, game.jerome)

    assert said()[:2] == [the_battle, f"not in person at {the_battle}"]
    assert (row(game, game.jerome).is_bonus_given, row(game, game.jerome).attacks) == (True, ())

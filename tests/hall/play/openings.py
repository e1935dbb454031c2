"""Where random play starts. Between them, these put every action within one move."""

from campaign.rules.battles import Army
from campaign.rules.tokens import Tokens
from campaign.services import cast_changes, clock, setup
from campaign.services.battlefield import banners, battles, orders
from jousts.rules.cups import Claim
from jousts.rules.sides import Side
from jousts.services import cups, duels, replies, sheets, wagers
from tests.jousts.tilt.cast import A, B
from tests.jousts.tilt.play import ride_pass


def dawn(game):
    _equip(game)
    game.advance()
    game.announce()
    clock.pause(game.control)
    sheets.add_npc(game.control, A)
    for name in ("Old Pact", "Last Pact"):
        setup.add_alliance(game.control, name)
    cast_changes.retire(game.control, game.campaign.alliances.get(name="Old Pact"))
    cast_changes.hold(game.control, game.wren, "captive")
    banners.grant(game.control, game.piers, "Free Lances")


def wagering(game):
    """A challenge, a counter, a duel called over one demurral and none over another."""
    _to_the_lists(game)
    for is_called in (True, False):
        wagers.demur(game.control, demurral := game.challenge(), Side.CHALLENGED)
        if is_called:
            duels.call(game.control, demurral)
    game.challenge(2)
    wagers.answer(game.control, game.challenge(2, game.yelena, game.osric), Tokens(1, 1))


def cups_and_a_battle(game):
    """Two bouts, one with both claims in. A jouster defends in person, and another has lent."""
    _to_the_lists(game)
    game.start(1, game.yelena, game.osric)
    bout = game.start()
    for side in Side:
        cups.seal(game.control, bout, side, 1, Claim(1, 4))
    game.lend("Millford", game.piers)
    battle = game.attack("Fen")
    orders.join(game.control, battle, Army.DEFENCE, [], [game.banner("Saltmarsh")])
    battles.mark_present(game.control, battle, game.soren)


def tilting(game):
    """One tilt at a rider's breath, and one at the manoeuvres."""
    _to_the_lists(game, format="tilt")
    rolls = "3 4 1 5 3 5", "3 5 3 2", "1 4 6 1", "6 2 4 5 2 3"
    ride_pass(game, game.start(), *rolls, manoeuvres=("none", "high_in_the_saddle"))
    game.start(1, game.yelena, game.osric)


OPENINGS = [dawn, wagering, cups_and_a_battle, tilting]


def _equip(game):
    for player in game.campaign.players.all():
        sheets.write(game.control, player, A if player in (game.maud, game.osric) else B)


def _to_the_lists(game, **terms):
    _equip(game)
    replies.attend(game.control, game.to_the_lists(**terms), [game.wren])

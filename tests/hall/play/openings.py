"""Where random play starts. Between them, these put every action within one move."""

from dataclasses import replace

from campaign.hall.realm import mapping
from campaign.rules.battles import Army
from campaign.rules.dispatches import Sort
from campaign.rules.tokens import Tokens
from campaign.services import (
    announcements,
    awards,
    cast_changes,
    clock,
    dispatches,
    gifts,
    papers,
    setup,
)
from campaign.services.battlefield import banners, battles, verdicts
from campaign.services.battlefield.spoils import Spoils
from jousts.models import Duel
from jousts.rules.bout import Outcome
from jousts.rules.cups import Claim
from jousts.rules.sides import Side
from jousts.services import (
    bouts,
    challenges,
    cups,
    duels,
    knockouts,
    replies,
    scorekeeping,
    sheets,
    wagers,
)
from jousts.services.knockouts import Conditions
from tests.jousts.knockout import Knockout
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
    mapping.set_border(game.control, game.millford, game.saltmarsh, is_joined=True)
    announcements.announce(game.control, "Plague", game.ashgrove, at_dawn=True)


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
    battles.mark_present(game.control, battle, game.soren)


def tilting(game):
    """One tilt at a rider's breath, and one at the manoeuvres."""
    _to_the_lists(game, format="tilt")
    rolls = "3 4 1 5 3 5", "3 5 3 2", "1 4 6 1", "6 2 4 5 2 3"
    ride_pass(game, game.start(), *rolls, manoeuvres=("none", "high_in_the_saddle"))
    game.start(1, game.yelena, game.osric)


def day_break(game):
    """Papers and an order are in, and an order, a joust and a note wait in the inbox."""
    game.advance()
    replies.attend(game.control, game.announce(), [game.osric])
    game.advance()
    papers.travel(game.control, game.jerome, game.region("Fen"))
    game.lend("Millford", game.piers)
    game.attack("Fen", base=game.region("Fen"))
    dispatches.send(game.phone(game.wren), game.wren, Sort.NOTE, {"words": "A Gambit"})
    order = {"region": game.saltmarsh, "house": game.corvane, "players": game.wren}
    content = {name: [str(row.pk)] for name, row in order.items()}
    dispatches.send(game.phone(game.wren), game.wren, Sort.ORDER, content)


def after_the_battle(game):
    """The next High Noon, after a round in which a bout and then a battle took Saltmarsh."""
    game.to_the_lists()
    bouts.call(game.control, game.for_land(game.maud, game.soren), Side.CHALLENGER)
    battle = game.attack("Fen", target=game.saltmarsh)
    verdicts.close(game.control, battle, Spoils(Army.ATTACK, game.jerome.pk, {game.jerome.pk: 1}))
    game.to_the_lists()


def after_a_verdict(game):
    """Søren has lost his only region, and an objective that was met names Yelena."""
    _to_the_lists(game)
    battle = game.attack("Fen", objectives=["Capture Yelena"], expected=[game.piers])
    game.close(battle, Army.ATTACK, {game.jerome: 1}, game.jerome, met=[0])
    game.attack("Crow's Rest", target=game.region("Oakmoor"), expected=[game.jerome, game.wren])


def after_a_duel(game):
    """The round after a duel, an award, a gift and a hand-over."""
    game.advance()
    called = duels.call_between(game.control, game.maud, game.soren)
    game.fight_duel(Duel.objects.get(pk=called.about_id), game.maud, Tokens(1, 1))
    awards.award(game.control, [game.maud, game.ashgrove], Tokens(2), "A feast")
    gifts.give(game.control, game.wren, game.osric, Tokens(1))
    game.cede(game.region("Fen"), game.wren)
    _to_the_lists(game)


def queueing(game):
    """Two pairs agreed, and challenges that are unanswered, countered and declined."""
    _to_the_lists(game)
    game.agree(game.maud, game.soren)
    game.agree(game.yelena, game.osric)
    challenges.decline(game.control, game.send(game.wren, game.maud), Side.CHALLENGED)
    challenges.answer(game.control, game.send(game.wren, game.soren, 2), Tokens(1, 1))
    game.send(game.maud, game.osric)


def riders_scoring(game):
    """One bout with a result to confirm, and one with a single count still to come."""
    _to_the_lists(game)
    decided, last_die = game.hand_over(), game.hand_over(1, game.yelena, game.osric)
    for bout in (decided, decided, last_die):
        game.ride_by_phone(bout)
    for side in Side:
        cups.seal(game.control, last_die, side, 2, Claim(1, 4))
    cups.say_count(game.control, last_die, Side.CHALLENGER, 2, 1)


def disputing(game):
    """One cup bout halted by a dispute, and one with no claim in."""
    _to_the_lists(game)
    game.ride_by_phone(bout := game.hand_over())
    scorekeeping.dispute(game.control, bout, Side.CHALLENGED, 1)
    game.hand_over(1, game.yelena, game.osric)


def riders_tilting(game):
    """One tilt a roll from its verdict, and one at a rider's breath."""
    _to_the_lists(game, format="tilt")
    first = "3 4 1 5 3 5", "3 5 3 2", "1 4 6 1", "6 2 4 5 2 3"
    ending, breathing = game.hand_over(), game.hand_over(1, game.osric, game.yelena)
    ride_pass(game, breathing, *first, manoeuvres=("none", "high_in_the_saddle"))
    ride_pass(game, ending, *first, "1 1 6", manoeuvres=("none", "high_in_the_saddle"))
    ride_pass(game, ending, "6 2 6 4 6 3", "5 1 1 3", manoeuvres=("aggressive", "none"))


def knocking_out(game):
    """Of eight at the tilt: one result, one walkover, and two pairs of NPCs, one of them riding."""
    _to_the_lists(game, format="tilt")
    for name in "WXYZ":
        sheets.add_npc(game.control, replace(B, name=name))
    w, x, y, z = game.campaign.npcs.all()
    lists = Knockout(game, game.round_jousts.jousts[0])
    lists.draw(Conditions(1, 2), [game.maud, w, x, game.soren, game.yelena, y, z, game.osric])
    lists.win(4)
    knockouts.give_walkover(game.control, lists.state.queued[5], Outcome(Side.CHALLENGED))
    lists.open(6)


def with_a_bye(game):
    """Of three, with two more jousters who could come late."""
    _to_the_lists(game)
    lists = Knockout(game, game.round_jousts.jousts[0])
    lists.draw(Conditions(1, 2, dice=1), [game.maud, game.soren, game.yelena])


def at_the_final(game):
    """Of a knock-out with cups, for a stake and a prize."""
    _to_the_lists(game)
    lists = Knockout(game, game.round_jousts.jousts[0])
    lists.draw(Conditions(1, 2, dice=1))
    lists.win(2), lists.win(3)
    lists.open(1)


WITH_PHONES = [tilting, queueing, riders_scoring, disputing, riders_tilting]
OPENINGS = [dawn, wagering, cups_and_a_battle, day_break, after_the_battle, *WITH_PHONES]
OPENINGS += [after_a_verdict, after_a_duel, knocking_out, with_a_bye, at_the_final]


def _equip(game):
    for player in game.campaign.players.all():
        sheets.write(game.control, player, A if player in (game.maud, game.osric) else B)


def _to_the_lists(game, **terms):
    _equip(game)
    replies.attend(game.control, game.to_the_lists(**terms), [game.wren])

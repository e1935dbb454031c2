"""After random play, the muster must say of each player just what the services then allow."""

from contextlib import suppress
from random import Random

import pytest

from campaign.models import Battle
from campaign.rules.battles import Army
from campaign.rules.refusal import Objection, Refusal
from campaign.services import setup
from campaign.services.battlefield import battles, muster, orders, sides
from tests.game import rolled_back
from tests.hall.play import moves
from tests.hall.play.openings import after_the_battle, cups_and_a_battle, day_break

pytestmark = [pytest.mark.thorough, pytest.mark.usefixtures("no_backups")]

MODULES = ("banners.", "battles.", "orders.", "sides.", "verdicts.", "papers.", "replies.")
OTHERS = ("cast_changes.hold", "cast_changes.release", "hand_overs.hand_over", "slips.put_right")
BEARING_ON_IT = [name for name in moves.BY_NAME if name.startswith(MODULES) or name in OTHERS]


def play(game, chance):
    move = moves.prepare(game, chance.choice(BEARING_ON_IT), chance.randrange(1000))
    with suppress(Refusal):
        try:
            move and move(game.sure)
        except Objection as objection:
            if chance.random() < 0.5:
                move(moves.waiving(game.sure, objection))


def allows(service, *args):
    try:
        with rolled_back():
            service(*args)
    except Refusal:
        return False
    return True


def fresh_battle(game):
    """For a region that nobody holds, so that anyone may be on either side."""
    setup.add_region(game.sure, "The Waste", game.corvane, None)
    order = orders.order(game.sure, orders.Plan(game.region("The Waste"), game.corvane))
    return Battle.objects.get(pk=order.about_id)


def gives_the_bonus(game, battle, player):
    """By the tally, if they are in a battle. Otherwise in person, with every banner that may go."""
    if parts := game.battlefield.parts[player.pk]:
        return any(part.bonus.points for _, part in parts)
    with rolled_back():
        with suppress(Refusal):
            banners = [one.banner for one in game.battlefield.free_banners(game.seat(player))]
            sides.join(game.sure, battle, Army.DEFENCE, [player], banners)
            battles.mark_present(game.sure, battle, player)
            return bool(game.fight(battle).fighters[player.pk].bonus.points)
        return False


def check(game, seen):
    battle, control = fresh_battle(game), game.sure
    for player in game.campaign.players.filter(retired=False):
        row = muster.row(game.battlefield, game.seat(player), sees_secrets=True)
        assert allows(sides.join, control, battle, Army.ATTACK, [player]) == (not row.barred)
        assert gives_the_bonus(game, battle, player) == (not row.no_bonus), row
        seen |= {("barred", bool(row.barred)), ("no bonus", bool(row.no_bonus))}
        for note in row.banners:
            banner = game.battlefield.banners[note.pk]
            own = [f.battle for f in game.battlefield.attacks_by(banner.carrier) if f.is_open]
            attacks, defends = (
                any(allows(sides.join, control, one, army, [], [banner.banner]) for one in where)
                for army, where in ((Army.ATTACK, [battle, *own]), (Army.DEFENCE, [battle]))
            )
            assert (attacks, defends) == ("attack" in note.use, "defend" in note.use), note
            seen.add((attacks, defends))


def test_what_the_muster_says_is_what_the_services_allow(game):
    seen = set()
    for seed, opening in enumerate([day_break, cups_and_a_battle, after_the_battle] * 3):
        with rolled_back():
            chance = Random(seed)
            opening(game)
            for _ in range(40):
                play(game, chance)
            if game.today.keeps_secrets:
                game.advance_to("high_noon")
            check(game, seen)

    # Each answer to each question, and each use of a banner.
    assert len(seen) == 7

"""A practice player's part in a bout whose riders keep the score (W14)."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from campaign.hall.practice.players import Deed, Move, PracticePlayer
from campaign.services.actions import latest_about
from campaign.services.cast import Seat
from jousts.display.bouts import BoutDisplay
from jousts.display.riders import RiderDisplay
from jousts.models import Bout
from jousts.rules.cups import FACES, Claim, Cups
from jousts.rules.tilt.manoeuvre import Manoeuvre
from jousts.rules.tilt.tilt import Tilt
from jousts.services import cups, scorekeeping, tilts
from jousts.services.cup_state import sealed

# Of the passes that a rider loses.
DISPUTES = 0.12
# Of a rider's bouts.
GOES_QUIET = 0.12
QUIET_AT_PASS = 2
# In seconds.
TO_TAP = (2, 4)
SILENCE = 45


def moves(me: PracticePlayer) -> Iterator[Move]:
    bout = me.state.round_jousts.riding.get(me.seat.pk)
    if bout is None:
        return
    shown = me.state.display(bout)
    rider = shown.riders[bout.rider_ids.index(me.seat.pk)]
    if not shown.riders_keep_score or rider not in shown.awaited or _waits_for_a_battle(me, shown):
        return
    if shown.cups:
        deed = _dispute(me, bout, rider) or _at_cups(me, bout, rider, shown.cups)
    else:
        assert shown.tilt is not None
        deed = _at_the_tilt(me, bout, rider, shown.tilt)
    move = me.move(bout.subject, deed, latest_about(bout) or bout.action, TO_TAP)
    is_claiming = shown.cups and shown.cups.number == QUIET_AT_PASS and not rider.has_sealed
    if is_claiming and me.chance("quiet", bout.pk).random() < GOES_QUIET:
        move = replace(move, seconds=SILENCE, is_after_a_silence=True)
    yield move


def _waits_for_a_battle(me: PracticePlayer, shown: BoutDisplay) -> bool:
    """A rider has been summoned to defend, which the whole hall is told (B7, B13)."""
    seats = [rider.seat for rider in shown.riders if isinstance(rider.seat, Seat)]
    return any(map(me.state.battlefield.summonses, seats))


def _dispute(me: PracticePlayer, bout: Bout, rider: RiderDisplay) -> Deed | None:
    """Of a pass that they have just lost, unless Control has already let one stand."""
    last = [None, *bout.passes.all()][-1]
    if last is None or last.won_by is not rider.side.other or rider.has_sealed:
        return None
    # By its action, so that a pass which is ridden again is not bound to be disputed again.
    if bout.appeals.all() or me.chance("dispute", last.action_id).random() >= DISPUTES:
        return None
    return partial(scorekeeping.dispute, bout=bout, side=rider.side, number=last.number)


def _at_cups(me: PracticePlayer, bout: Bout, rider: RiderDisplay, now: Cups) -> Deed:
    side, dice = rider.side, now.dice[rider.side]
    chance = me.chance("cup", me.state.campaign.revision)
    claim = sealed(bout, now.number)[side]
    if claim is None:
        claim = Claim(dice, chance.randint(1, FACES))
        return partial(cups.seal, bout=bout, side=side, number=now.number, claim=claim)
    showing = chance.choices(range(1, FACES + 1), k=dice).count(claim.face)
    return partial(cups.say_count, bout=bout, side=side, number=now.number, showing=showing)


def _at_the_tilt(me: PracticePlayer, bout: Bout, rider: RiderDisplay, tilt: Tilt) -> Deed:
    if tilt.current.is_revealed:
        return partial(tilts.roll, bout=bout, step=len(tilt.entries))
    number = tilt.current.number
    manoeuvre = me.chance("manoeuvre", bout.pk, number).choice(list(Manoeuvre))
    return partial(tilts.seal, bout=bout, side=rider.side, number=number, manoeuvre=manoeuvre)

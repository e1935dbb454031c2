"""Exact odds (T11), by carrying the chance of every state of the tilt from pass to pass.

A state is the first rider's lead in strikes, their lead in degrees beyond the first of each
strike, and the Health that each rider has lost. Only whether both fell ties one rider's fate in a
pass to the other's, so a pass is applied to one rider at a time, as products of small matrices.

This module imports numpy, so import it only when odds are wanted.
"""

from dataclasses import dataclass
from itertools import combinations, product

import numpy as np

from jousts.rules.sides import Pair, Side, pair
from jousts.rules.tilt.field import Field, FieldOdds
from jousts.rules.tilt.odds import EVERY_STANCE, PLAIN, Odds, OddsGrid, Pairing, Stances
from jousts.rules.tilt.pass_chances import DEGREES, SEATED, UNHORSED, Chances, PassChances

# An edge of the state this unlikely is cut away. Fewer than 2,000 can be, in the longest tilt.
NEGLIGIBLE = 1e-12
PLACES = 10

# What a strike of so many degrees adds to each lead.
STRIKES = [min(degrees, 1) for degrees in DEGREES]
EXTRAS = [max(degrees - 1, 0) for degrees in DEGREES]


@dataclass(frozen=True)
class OngoingTilts:
    """The tilts that are still going on. The leads are those at index 0 of their axes."""

    # [lead in strikes, lead in extra degrees, first rider's loss, second rider's loss]
    chances: Chances
    strikes: int = 0
    extras: int = 0

    def count(self, strikes: int = 0, extras: int = 0) -> Chances:
        """Who would win the count with these added to the leads: 1, 0 for level, or -1."""
        by_strikes = np.arange(self.chances.shape[0])[:, None] + self.strikes + strikes
        by_extras = np.arange(self.chances.shape[1])[None, :] + self.extras + extras
        return np.sign(np.where(by_strikes, by_strikes, by_extras)).astype(np.float64)


def odds(pairing: Pairing, stances: Stances = PLAIN) -> Odds:
    pass_chances = pair(lambda side: PassChances.of(pairing, stances, side))
    totals = _compare_totals(pass_chances)
    # Here and below, three chances go together: the first rider wins, the second does, neither.
    ended = np.zeros(3)

    ongoing = OngoingTilts(np.ones((1, 1, 1, 1)))
    for passes_left in reversed(range(pairing.rulings.passes)):
        ended += _ended_by_force(ongoing, pass_chances, totals)
        ongoing = _trimmed(_merged(_ride_on(ongoing, pass_chances), passes_left))

    count, chances = ongoing.count(), ongoing.chances
    ended[:2] += chances[count > 0].sum(), chances[count < 0].sum()
    ended += _final_passes(chances[count == 0].sum(axis=0), pass_chances, totals)
    first, second, draw = (round(float(chance), PLACES) for chance in ended / ended.sum())
    return Odds((first, second), draw)


def grid(pairing: Pairing) -> OddsGrid:
    are_twins = len(set(pairing.nameless.sheets)) == 1
    cells: dict[Stances, Odds] = {}
    for own, theirs in EVERY_STANCE:
        mirror = cells.get((theirs, own)) if are_twins else None
        cells[own, theirs] = mirror.swapped if mirror else odds(pairing, (own, theirs))
    return OddsGrid(cells)


def among(field: Field) -> FieldOdds:
    pairs = combinations(field.sheets, 2)
    return FieldOdds({sheets: odds(Pairing(sheets, field.rulings)) for sheets in pairs})


def _compare_totals(pass_chances: Pair[PassChances]) -> Chances:
    """[first rider's degrees, second's]: whose Fighting total is higher."""
    higher = np.zeros((len(DEGREES), len(DEGREES), 3))
    for own, theirs in product(DEGREES, DEGREES):
        for first, chance in pass_chances[1].totals[own].items():
            for second, other in pass_chances[0].totals[theirs].items():
                winner = 2 if first == second else int(second > first)
                higher[own, theirs, winner] += chance * other
    return higher


def _ended_by_force(
    ongoing: OngoingTilts, pass_chances: Pair[PassChances], totals: Chances
) -> Chances:
    """Lines 1 to 3 of T9."""
    losses = ongoing.chances.sum(axis=(0, 1))
    reach = pair(lambda side: losses.shape[side])
    felled = pair(lambda side: pass_chances[side].felled[:, : reach[side]])
    stands = pair(lambda side: pass_chances[side].survives[:, :, : reach[side]].sum(axis=(1, 3)))

    ended = _by_count(ongoing, felled, totals)
    for side, own_losses in zip(Side, (losses, losses.T), strict=True):
        ended[side] += stands[side].sum(axis=0) @ own_losses @ felled[side.other].sum(axis=0)
        ended[side] += stands[side][SEATED] @ own_losses @ stands[side.other][UNHORSED]
    return ended


def _by_count(ongoing: OngoingTilts, fates: Pair[Chances], totals: Chances) -> Chances:
    """The count and then the Fighting totals, where each rider meets a fate [degrees, loss]."""
    ended = np.zeros(3)
    met = fates[0] @ (ongoing.chances @ fates[1].T)
    for theirs, own in np.argwhere(met.any(axis=(0, 1))):
        count = ongoing.count(STRIKES[own] - STRIKES[theirs], EXTRAS[own] - EXTRAS[theirs])
        chances = met[:, :, theirs, own]
        ended[:2] += chances[count > 0].sum(), chances[count < 0].sum()
        ended += chances[count == 0].sum() * totals[own, theirs]
    return ended


def _ride_on(ongoing: OngoingTilts, pass_chances: Pair[PassChances]) -> OngoingTilts:
    """A pass that both riders come through, both in the saddle or both out of it."""
    seated, unhorsed = (
        _meet(
            _meet(ongoing.chances, pass_chances, Side.CHALLENGED, seat),
            pass_chances,
            Side.CHALLENGER,
            seat,
        )
        for seat in (SEATED, UNHORSED)
    )
    seated += unhorsed
    return OngoingTilts(seated, ongoing.strikes - STRIKES[-1], ongoing.extras - EXTRAS[-1])


def _meet(chances: Chances, pass_chances: Pair[PassChances], side: Side, seat: int) -> Chances:
    """One rider meets the other's lance. Both leads gain room for its best strike."""
    strikes, extras, *losses = chances.shape
    survives = pass_chances[side].survives[:, :, : losses[side]]
    losses[side] = _span(survives.sum(axis=(0, 1, 2)), floor=0).stop
    after = np.zeros((strikes + STRIKES[-1], extras + EXTRAS[-1], *losses))
    # A strike on the first rider moves the leads down, which is up when seen backwards.
    way = 1 if side is Side.CHALLENGED else -1
    for degrees, change in enumerate(survives[seat, :, :, : losses[side]]):
        if not change.any():
            continue
        moved = after[::way, ::way][STRIKES[degrees] :, EXTRAS[degrees] :][:strikes, :extras]
        # A row at a time, so that each product is added while it is still in the cache.
        for row, into in zip(chances, moved[::way, ::way], strict=True):
            into += row @ change if side is Side.CHALLENGED else change.T @ row
    return after


def _merged(ongoing: OngoingTilts, passes_left: int) -> OngoingTilts:
    """A lead in strikes that cannot be caught is as good as any other, whatever the degrees."""
    strikes, _, *losses = ongoing.chances.shape
    leads = np.arange(strikes) + ongoing.strikes
    capped = np.clip(leads, -passes_left - 1, passes_left + 1)
    likeliest = ongoing.chances.sum(axis=(0, 2, 3)).argmax()
    merged = np.zeros((capped[-1] - capped[0] + 1, ongoing.chances.shape[1], *losses))
    for lead, row in zip(capped, ongoing.chances, strict=True):
        if abs(lead) > passes_left:
            merged[lead - capped[0], likeliest] += row.sum(axis=0)
        else:
            merged[lead - capped[0]] = row
    return OngoingTilts(merged, int(capped[0]), ongoing.extras)


def _trimmed(ongoing: OngoingTilts) -> OngoingTilts:
    leads, losses = ongoing.chances.sum(axis=(2, 3)), ongoing.chances.sum(axis=(0, 1))
    strikes, extras = _span(leads.sum(axis=1)), _span(leads.sum(axis=0))
    first, second = _span(losses.sum(axis=1)), _span(losses.sum(axis=0))
    chances = ongoing.chances[strikes, extras, : first.stop, : second.stop].copy()
    return OngoingTilts(chances, ongoing.strikes + strikes.start, ongoing.extras + extras.start)


def _span(chances: Chances, floor: float = NEGLIGIBLE) -> slice:
    """From the first chance above the floor to the last, and never empty."""
    above = np.flatnonzero(chances > floor)
    return slice(int(above[0]), int(above[-1]) + 1) if above.size else slice(0, 1)


def _final_passes(losses: Chances, pass_chances: Pair[PassChances], totals: Chances) -> Chances:
    """Each begins with the count level, and another follows only when the totals are too."""
    ended = np.zeros(3)
    while losses.sum() > NEGLIGIBLE:
        ongoing = OngoingTilts(losses[None, None])
        ended += _ended_by_force(ongoing, pass_chances, totals)
        first, second = (pass_chances[side].survives[:, :, : losses.shape[side]] for side in Side)
        for seat in SEATED, UNHORSED:
            stands = first[seat].sum(axis=2), second[seat].sum(axis=2)
            ended[:2] += _by_count(ongoing, stands, totals)[:2]
        again = first.swapaxes(2, 3) @ losses @ second
        losses = np.einsum("sdab,d->ab", again, totals[:, :, 2].diagonal())
    return ended

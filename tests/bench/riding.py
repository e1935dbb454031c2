"""A rider's tap in a busy hall, over the same in a quiet one.

python -m tests.bench.riding [--servers N] [--without PART] [HALL…]. docs/performance.md has the
method.
"""

import asyncio
import random
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle

from tests.bench import busy
from tests.bench.hall import latest, rich_jousters, tap
from tests.bench.phones import Login
from tests.bench.tabs import tabs
from tests.live.client import Device

BOUTS = 12
# A pass is four taps, and takes ten seconds.
SECONDS_A_TAP = 2.5
# About how often one of twelve bouts would be settled, and so make pages stale.
SECONDS_A_PAYOUT = 3
PAGES = [
    ["people", "muster", "players/{rider}/overview"],
    ["desk", "orders", "history"],
    ["herald", "table", "map"],
]


def phone_of(server, player):
    phone = Device(server)
    [(name,)] = server.query("SELECT name FROM campaign_player WHERE id = ?", player)
    return phone.as_player(name)


def timed(phone, path, panel="", **fields):
    fields = phone.tapped(fields)
    began = time.perf_counter()
    status, answer = phone.send_tap(path, fields, panel)
    assert status == 200, answer
    return (time.perf_counter() - began) * 1000


def keep_riding(server, bouts, gap, seconds):
    """In a process of its own. Every pass is a tie, and the last is finished."""

    def table(bout, riders):
        chance, times, until = random.Random(bout), [], time.monotonic() + seconds
        while time.monotonic() < until:
            number = riders[0].next_pass(bout)
            for verb, fields in [("seal", {"count": 1, "face": 4}), ("count", {"showing": 0})]:
                for rider in riders:
                    time.sleep(chance.uniform(0, 2 * gap))
                    path, panel = f"ledger/bouts/{bout}/{verb}", f"my_bout-{rider.id}"
                    times.append(timed(rider, path, panel, number=number, **fields))
        return times

    found = "SELECT player_id FROM jousts_rider WHERE bout_id = ?"
    pairs = [[phone_of(server, pk) for (pk,) in server.query(found, bout)] for bout in bouts]
    with ThreadPoolExecutor(len(bouts)) as tables:
        return [ms for times in tables.map(table, bouts, pairs) for ms in times]


def hand_over(trial, count):
    bouts = trial.bouts(count)
    for bout in bouts:
        tap(trial.control, f"bouts/{bout}/scorer", scorer="riders", sure="yes")
    return bouts


def controls(trial, *paths):
    return [(Login(0, trial.control.cookie, ""), path) for path in paths]


async def arrivals(trial):
    """300 phones sign in within ten seconds."""
    ride = partial(trial.apart, keep_riding, hand_over(trial, 1), 0.3)
    async with tabs(trial.control.origin, controls(trial, "board")):
        trial.quiet += await ride(4)
        async with tabs(trial.control.origin, [(busy.NO_LOGIN, "")] * 300) as phones:
            arriving = trial.burst(phones, busy.arriver(trial))
            times, _ = await asyncio.gather(ride(busy.BURST_SECONDS - 1), arriving)
            trial.busy += times
        await asyncio.sleep(1)
        trial.quiet += await ride(4)


async def pages(trial, paths):
    """Twelve bouts, with every phone open. Control has three pages open, or the Board alone."""
    control, bouts = trial.control, hand_over(trial, BOUTS)
    rider = latest(control, "jousts_rider", "player_id")

    async def pay_out():
        award = {"players": rider, "renown": 1, "reason": "-", "deed": "award"}
        while not await asyncio.sleep(SECONDS_A_PAYOUT):
            await asyncio.to_thread(tap, control, "purses/award", **award)

    paths = [path.format(rider=rider) for path in paths]
    async with tabs(control.origin, [(login, "ledger") for login in trial.hall.logins]):
        for times, opened in [(trial.quiet, ["board"]), (trial.busy, paths)]:
            async with tabs(control.origin, controls(trial, *opened)):
                paying = asyncio.create_task(pay_out())
                times += await trial.apart(keep_riding, bouts, SECONDS_A_TAP, 12)
                paying.cancel()


async def challenges(trial):
    """The last 20 of 220, over the first 20. Each but its maker's last is backed out of."""
    control = trial.control
    phones = [phone_of(control.server, pk) for pk in rich_jousters(control, 80)]
    visits = controls(trial, "board") + [(login, "ledger") for login in trial.hall.logins]
    times = []
    async with tabs(control.origin, visits):
        for nth, phone in zip(range(220), cycle(phones)):
            rival = phones[(nth + 1 + nth // len(phones)) % len(phones)]
            send = partial(timed, phone, "ledger/challenge", challenged=rival.id, renown=1)
            times.append(await asyncio.to_thread(send))
            if nth < 220 - len(phones):
                path = f"ledger/challenges/{latest(control, 'jousts_challenge')}/back-out"
                await asyncio.to_thread(tap, phone, path)
            await asyncio.sleep(0.3 if nth < 20 or nth >= 199 else 0)
    trial.quiet += times[:20]
    trial.busy += times[-20:]


HALLS = {"arrivals": (arrivals, 300), "challenges": (challenges, 300)}
HALLS |= {paths[0]: (partial(pages, paths=paths), 300) for paths in PAGES}

if __name__ == "__main__":
    busy.main(HALLS, __doc__)

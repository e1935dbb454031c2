"""Control's tap in a busy hall, over the same tap in a quiet one.

python -m tests.bench.busy [--servers N] [--without PART] [HALL…]. docs/performance.md has the
method.
"""

import argparse
import asyncio
import multiprocessing
import random
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from copy import copy
from functools import cache, partial
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles

from tests.bench.contenders import Hall, without
from tests.bench.hall import latest, record_pass, start_bouts, tap
from tests.bench.phones import Login
from tests.bench.tabs import tabs
from tests.live.client import Device, call_off_battles

BURST_SECONDS = 10
EVERY_TAB = ["ledger", "ledger/send", "ledger/history", "ledger/lines"]
EVERY_TAB += ["ledger/realm", "ledger/standings"]
ORGANISERS_PAGES = ["history", "history/charts", "history/honours", "history"]
NO_LOGIN = Login(0, "", "")


def keep_tapping(server, cookies, bouts, gap, seconds):
    """Each pass is a tie."""
    control = Device(server)
    control.name = "Ada"
    for cookie in cookies:
        control.cookies.set_cookie(cookie)

    def table(bout):
        chance, times, until = random.Random(bout), [], time.monotonic() + seconds
        while time.sleep(chance.uniform(0, 2 * gap)) or time.monotonic() < until:
            began = time.perf_counter()
            record_pass(control, bout, "neither")
            times.append((time.perf_counter() - began) * 1000)
        return times

    with ThreadPoolExecutor(len(bouts)) as tables:
        return [ms for times in tables.map(table, bouts) for ms in times]


class Trial:
    """One fresh server, with a Board open for each of Control's tables."""

    def __init__(self, hall, control, process):
        self.hall, self.control, self.process = hall, control, process
        self.quiet, self.busy, self.notes = [], [], []

    async def measure(self, bouts, visits, meanwhile=None, *, gap=0.4, seconds=BURST_SECONDS):
        """`meanwhile` is given the phones' tabs. The quiet taps come before and after."""
        boards = [(Login(0, self.control.cookie, ""), f"bouts/{bout}") for bout in bouts]
        async with tabs(self.control.origin, boards[:1]):
            self.quiet += await self._taps(bouts[:1], gap=0.4, seconds=4)
        async with tabs(self.control.origin, [*boards, *visits]) as every:
            phones = every[len(boards) :]
            others = asyncio.ensure_future(meanwhile(phones) if meanwhile else asyncio.sleep(0))
            self.busy += await self._taps(bouts, gap, seconds)
            await others
            if errors := [error for tab in every for error in tab.errors]:
                self.notes.append(f"{len(errors)} ERRORS, such as {errors[0]}")
        async with tabs(self.control.origin, boards[:1]):
            await asyncio.sleep(1)
            self.quiet += await self._taps(bouts[:1], gap=0.4, seconds=4)

    async def burst(self, phones, each):
        async def at(moment, phone):
            await asyncio.sleep(moment)
            await each(phone)

        began, step = time.monotonic(), BURST_SECONDS / len(phones)
        await asyncio.gather(*(at(n * step, phone) for n, phone in enumerate(phones)))
        late = time.monotonic() - began - BURST_SECONDS
        self.notes.append(f"last answered {late:.1f} s after the burst")

    def bouts(self, count):
        return list(start_bouts(self.control, count))

    def apart(self, work, *arguments):
        """In a process of its own, so that the phones' work is not timed too."""
        server = copy(self.control.server)
        server.process = None
        return asyncio.get_running_loop().run_in_executor(self.process, work, server, *arguments)

    def _taps(self, bouts, gap, seconds):
        return self.apart(keep_tapping, list(self.control.cookies), bouts, gap, seconds)


async def chronicle(trial):
    visits = list(zip(trial.hall.logins, cycle(["ledger/history", "ledger"])))
    await trial.measure(trial.bouts(6), visits, gap=5, seconds=30)


async def every_tab(trial):
    visits = list(zip(trial.hall.logins[:100], cycle(EVERY_TAB)))
    await trial.measure(trial.bouts(6), visits, gap=1)


def invite_everyone(trial):
    """To a joust of one host, at the next Dawn. Returns it, and the others' logins."""
    control = trial.control
    call_off_battles(control)
    for _ in range(2):
        tap(control, "desk/advance", leaving=latest(control, "campaign_phase"))
    terms = {"venue": 1, "hosts": 1, "everyone": "on", "format": "cups", "deed": "announce"}
    tap(control, "houses/1/host", **terms, **{"waive:J2/held:1": "It may have been conquered"})
    return latest(control, "jousts_joust"), [one for one in trial.hall.logins if one.player != 1]


async def replies(trial):
    joust, guests = invite_everyone(trial)
    # So that Control's tap is the same as ever, two NPCs ride with cups, though it is Dawn.
    for name in ("One", "Other"):
        tap(trial.control, "npcs/new", name=name, fighting=3, animal_handling=3, endurance=3)
    early = {"waive:W1/noon": "To time it", "challenger": "npc:1", "challenged": "npc:2"}
    tap(trial.control, "bouts/challenge", renown=1, **early)
    tap(trial.control, f"bouts/{(bout := latest(trial.control, 'jousts_bout'))}/answer", renown=1)

    def reply(phone):
        panel = f"invitations-{phone.player}"
        return phone.post(f"ledger/jousts/{joust}/reply", panel, attending="yes")

    visits = [(login, "ledger") for login in guests]
    await trial.measure([bout], visits, partial(trial.burst, each=reply))


def arriver(trial):
    """Signs each phone that it is given in as another player."""
    links = iter(trial.control.server.query("SELECT link FROM campaign_player"))
    return lambda phone: phone.open(f"/p/{next(links)[0]}", is_first_visit=True)


async def arrivals(trial):
    visits = [(NO_LOGIN, "")] * len(trial.hall.logins)
    await trial.measure(trial.bouts(1), visits, partial(trial.burst, each=arriver(trial)))


async def gifts(trial):
    players = [login.player for login in trial.hall.logins]
    tap(trial.control, "purses/award", players=players, renown=2, reason="-", deed="award")

    def give(phone):
        return phone.post("ledger/give", receiver=phone.player % len(players) + 1, renown=1)

    visits = [(login, "ledger/send") for login in trial.hall.logins]
    await trial.measure(trial.bouts(1), visits, partial(trial.burst, each=give))


async def organisers(trial, paths=ORGANISERS_PAGES):
    async def read(tab):
        until = time.monotonic() + BURST_SECONDS
        for path in cycle(paths):
            await tab.get(path)
            if time.monotonic() > until:
                return

    staff = [trial.control.invite(f"Organiser {n}", "organiser") for n in range(4)]
    visits = [(Login(0, one.cookie, ""), "history") for one in staff]
    await trial.measure(trial.bouts(1), visits, lambda tabs: asyncio.gather(*map(read, tabs)))


async def exports(trial):
    await organisers(trial, ["history/campaign.xlsx"])


async def prints(trial):
    await organisers(trial, ["history/print"])


async def riders(trial):
    own, *theirs = trial.bouts(13)
    server = trial.control.server
    for bout in theirs:
        tap(trial.control, f"bouts/{bout}/scorer", scorer="riders", sure="yes")

    async def ride(phones, bout):
        found = "SELECT player_id FROM jousts_rider WHERE bout_id = ?"
        pair = [phones[pk - 1] for (pk,) in server.query(found, bout)]
        steps = [("seal", {"count": 1, "face": 4}), ("count", {"showing": 0})]
        await asyncio.sleep(random.Random(bout).uniform(0, 2.5))
        for number in (1, 2):
            for verb, fields in steps:
                for phone in pair:
                    panel = f"my_bout-{phone.player}"
                    post = phone.post(f"ledger/bouts/{bout}/{verb}", panel, number=number, **fields)
                    await asyncio.gather(post, asyncio.sleep(2.5))

    def all_ride(phones):
        return asyncio.gather(*(ride(phones, bout) for bout in theirs))

    visits = [(login, "ledger") for login in sorted(trial.hall.logins, key=lambda one: one.player)]
    await trial.measure([own], visits, all_ride, gap=0.8, seconds=20)


# By name, each with its number of players.
HALLS = {"chronicle": (chronicle, 48)} | {
    play.__name__: (play, 300)
    for play in (every_tab, replies, arrivals, gifts, organisers, exports, prints, riders)
}


def report(name, trials):
    busy, quiet = ([ms for t in trials for ms in getattr(t, which)] for which in ("busy", "quiet"))
    tail = f"; nine in ten under {quantiles(busy, n=10)[-1]:.0f} ms" if len(busy) > 9 else ""
    ratio, notes = median(busy) / median(quiet), {note for t in trials for note in t.notes}
    line = f"{name}: {median(busy):.0f} ms; quiet {median(quiet):.0f} ms; {ratio:.2f}x{tail}"
    sys.stdout.write("; ".join([line, *sorted(notes)]) + "\n")
    sys.stdout.flush()


def main(by_name, description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("halls", nargs="*", metavar="HALL", help=" ".join(by_name))
    parser.add_argument("--servers", type=int, default=3)
    parser.add_argument("--without", metavar="PART", help="see tests/bench/without.py")
    asked = parser.parse_args()
    program = asked.without and without(asked.without)
    if unknown := set(asked.halls) - by_name.keys():
        parser.error(f"no such hall: {' '.join(unknown)}")
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (4096, most))
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process,
    ):
        hall_of = cache(partial(Hall, Path(folder)))
        for name in asked.halls or by_name:
            play, players = by_name[name]
            hall, trials = hall_of(players), []
            for _ in range(asked.servers):
                with hall.tiltyard(program) as control:
                    trials.append(Trial(hall, control, process))
                    asyncio.run(play(trials[-1]))
            report(name, trials)


if __name__ == "__main__":
    main(HALLS, __doc__)

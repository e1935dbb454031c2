"""What things cost the server in CPU: python -m tests.bench.costs [--servers N] [OTHER…]

OTHER is a part to take out (see tests/bench/without.py), or the `tiltyard` command of another
release. With none, this times how long a start takes instead.
"""

import argparse
import asyncio
import shutil
import tempfile
import time
from collections import defaultdict
from functools import partial
from pathlib import Path

from tests.bench.contenders import Hall, cpu_seconds, without
from tests.bench.hall import latest, rich_jousters, say, tap
from tests.bench.riding import phone_of
from tests.bench.tabs import Tab
from tests.server import Server

PLAYERS = 300
BOUTS = 8
SIGN_INS = 30
# Long enough for a push to have gone out.
PAUSE_SECONDS = 0.15


class Meter:
    """The milliseconds of CPU that each thing took, by its name."""

    def __init__(self, server):
        self.server, self.spent = server, defaultdict(list)

    def __call__(self, name, do, *arguments, **fields):
        before = cpu_seconds(self.server)
        do(*arguments, **fields)
        time.sleep(PAUSE_SECONDS)
        self.spent[name].append((cpu_seconds(self.server) - before) * 1000)


def ride(control, meter, riders):
    """Each tap asks for its panel, as a browser does."""
    tap(riders[0], "ledger/challenge", challenged=riders[1].id, renown=1)
    challenge = latest(control, "jousts_challenge")
    tap(riders[1], f"ledger/challenges/{challenge}/answer", renown=1)
    opening = {"panel": "board-0", "scorer": "riders", "sure": "yes"}
    meter("Opening a pair", tap, control, f"challenges/{challenge}/open", **opening)
    bout = latest(control, "jousts_bout")
    for rider in riders:
        claim = {"panel": f"my_bout-{rider.id}", "number": 1, "count": 1, "face": 4}
        meter("A seal", tap, rider, f"ledger/bouts/{bout}/seal", **claim)
    for showing, rider in enumerate(riders):
        count = {"panel": f"my_bout-{rider.id}", "number": 1, "showing": showing}
        meter("A count", tap, rider, f"ledger/bouts/{bout}/count", **count)
    at_the_table = partial(tap, control, panel=f"table-{bout}")
    at_the_table(f"bouts/{bout}/scorer", scorer="control")
    meter("A settling pass", at_the_table, f"bouts/{bout}/pass", winner=1, number=2)
    meter("An undo", at_the_table, f"history/{latest(control)}/undo")
    at_the_table(f"bouts/{bout}/pass", winner=1, number=2)


async def sign_in(origin, link):
    """Its link, its page, the page's files and its socket."""
    tab = Tab(origin)
    await tab.open(f"/p/{link}", is_first_visit=True)
    await tab.close()


def measure(hall, program):
    with hall.tiltyard(program) as control, control.watch("clock-0"):
        server, meter = control.server, Meter(control.server)
        phones = [phone_of(server, pk) for pk in rich_jousters(control, 2 * BOUTS)]
        for riders in zip(phones[::2], phones[1::2], strict=True):
            ride(control, meter, riders)
        for (link,) in server.query("SELECT link FROM campaign_player LIMIT ?", SIGN_INS):
            meter("A phone signing in", asyncio.run, sign_in(control.origin, link))
        for phone in phones:
            meter("The Chronicle on a phone", phone.get, "ledger/history")
        return meter.spent


def time_starts(scratch, servers):
    def timed(server, *flags):
        began = time.perf_counter()
        server.start(*flags)
        server.kill()
        return (time.perf_counter() - began) * 1000

    for flags in ([], ["--demo"]):
        first, later = [], []
        for _ in range(servers):
            with Server(scratch / "empty") as server:
                first.append(timed(server, *flags))
                later.append(timed(server, *flags))
            shutil.rmtree(server.data)
        say(" ".join(["The first start", *flags]), first, later, "a later one")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("others", nargs="*", metavar="OTHER")
    parser.add_argument("--servers", type=int, default=3)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if not asked.others:
            return time_starts(Path(folder), asked.servers)
        ours = Hall(Path(folder), PLAYERS)
        builds = {"this": (ours, None)}
        for other in asked.others:
            if Path(other).is_file():
                builds["the other release"] = Hall(Path(folder), PLAYERS, [other]), None
            else:
                builds[f"without {other}"] = ours, without(other)
        found = {name: defaultdict(list) for name in builds}
        for _ in range(asked.servers):
            for name, build in builds.items():
                for label, figures in measure(*build).items():
                    found[name][label] += figures
    this = found.pop("this")
    for name, theirs in found.items():
        for label in this:
            say(label, this[label], theirs[label], name)
    return None


if __name__ == "__main__":
    main()

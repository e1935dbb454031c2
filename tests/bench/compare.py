"""Tiltyard beside other builds of itself: python -m tests.bench.compare [--phones N] [OTHER…]

OTHER is the `manage.py` of another checkout, or a part to leave out: direct-writes or thread-pool.
"""

import argparse
import asyncio
import resource
import sys
import tempfile
from collections import defaultdict
from functools import partial
from pathlib import Path
from time import perf_counter

from tests.bench.contenders import Hall, megabytes, without
from tests.bench.hall import record_pass, say, start_bouts, tap_and_undo
from tests.bench.phones import connected
from tests.server import PROGRAM

PARTS = ["direct-writes", "thread-pool"]


def timed(tap):
    began = perf_counter()
    tap()
    return (perf_counter() - began) * 1000


async def measure(hall, program, taps):
    """On one fresh server: the figures of each measure, by its name and unit."""
    with hall.tiltyard(program) as control:
        async with connected(control.server.port, hall.logins) as phones:
            [bout] = await asyncio.to_thread(list, start_bouts(control, 1))
            win = partial(record_pass, control, bout, 0)
            await asyncio.to_thread(win)
            await asyncio.sleep(2)
            settling, _ = await tap_and_undo(
                phones, control, taps, win, lambda _, frame: '"leaders-0"' in frame
            )
            tie = partial(record_pass, control, bout, "neither")
            answers = [await asyncio.to_thread(timed, tie) for _ in range(taps)]
            return {
                ("Settling", "ms"): settling,
                ("Control's answer", "ms"): answers,
                ("Connecting", "ms"): [phones.connecting],
                ("Peak memory", "MB"): [megabytes(control.server)],
            }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("others", nargs="*", default=PARTS, metavar="OTHER")
    parser.add_argument("--phones", type=int, default=1000)
    parser.add_argument("--servers", type=int, default=5)
    parser.add_argument("--taps", type=int, default=20)
    asked = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (4096, most_files))

    programs = {"this": PROGRAM}
    for other in asked.others:
        if other in PARTS:
            programs[f"without {other}"] = without(other)
        else:
            programs[other] = [sys.executable, other]
    found = {name: defaultdict(list) for name in programs}
    with tempfile.TemporaryDirectory() as folder:
        hall = Hall(Path(folder), asked.phones)
        for _ in range(asked.servers):
            for name, program in programs.items():
                for label, figures in asyncio.run(measure(hall, program, asked.taps)).items():
                    found[name][label] += figures

    ours = found.pop("this")
    for name, theirs in found.items():
        for label, unit in ours:
            say(label, ours[label, unit], theirs[label, unit], name, unit)


if __name__ == "__main__":
    main()

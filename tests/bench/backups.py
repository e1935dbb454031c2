"""What backing up during play costs a tap, and how long an action waits to be safe.

python -m tests.bench.backups. docs/performance.md has the method.
"""

import argparse
import sqlite3
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from statistics import median, quantiles

from tests.bench.contenders import Hall
from tests.bench.hall import latest, record_pass, start_bouts
from tests.server import PROGRAM

WITHOUT = [sys.executable, "-m", "tests.bench.without", "backups"]
TAPPING_SECONDS = 65


def last_action_in(folder):
    with suppress(ValueError, sqlite3.Error):
        newest = max(folder.rglob("tiltyard-*.sqlite3"))
        with closing(sqlite3.connect(f"{newest.as_uri()}?mode=ro", uri=True)) as backup:
            return backup.execute("SELECT max(id) FROM campaign_action").fetchone()[0]
    return 0


def watch(folders, until):
    """When each action was first seen in both folders."""
    seen = []
    while time.monotonic() < until:
        seen.append((min(map(last_action_in, folders)), time.monotonic()))
        time.sleep(0.5)
    return seen


def trial(hall, program):
    """Each tap's milliseconds, and the seconds that each action took to be safe, if it was."""
    with hall.tiltyard(program) as control, tempfile.TemporaryDirectory() as stick:
        control.post("/backups/second-folder", folder=stick)
        [bout] = start_bouts(control, 1)
        folders = [control.server.data / "backups", Path(stick)]
        until, taps, recorded = time.monotonic() + TAPPING_SECONDS, [], []
        with ThreadPoolExecutor(1) as thread:
            watching = thread.submit(watch, folders, until + 25)
            while time.monotonic() < until:
                began = time.monotonic()
                record_pass(control, bout, "neither")
                taps.append((time.monotonic() - began) * 1000)
                recorded.append((action := latest(control, "campaign_action"), began))
                control.post(f"history/{action}/undo")
                time.sleep(0.1)
    seen = watching.result()
    safe = [next((at for last, at in seen if last >= pk), float("inf")) for pk, _ in recorded]
    return taps, [at - began for at, (_, began) in zip(safe, recorded, strict=True)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--servers", type=int, default=2)
    asked = parser.parse_args()
    builds = {"without": WITHOUT, "with": PROGRAM}
    with tempfile.TemporaryDirectory() as folder:
        hall = Hall(Path(folder), 300)
        trials = [(name, *trial(hall, builds[name])) for name in [*builds] * asked.servers]
    for build in builds:
        taps = [ms for name, some, _ in trials if name == build for ms in some]
        wait = max(seconds for name, _, some in trials if name == build for seconds in some)
        sys.stdout.write(
            f"{build} backups: {len(taps)} taps, median {median(taps):.0f} ms, 99 in 100 under "
            f"{quantiles(taps, n=100)[-1]:.0f} ms; the longest wait to be safe {wait:.0f} s\n"
        )


if __name__ == "__main__":
    main()

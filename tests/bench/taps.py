"""The soak of taps, at length: python -m tests.bench.taps [--bouts N] [--seed N]

A referee in Chromium keys cup bouts through a proxy on loopback, which loses or delays nearly half
of the posts or their answers. Between passes they undo, reload, go Back, walk out of range, or are
relieved by a second referee. The passes recorded must be those keyed, in order. Where both referees
recorded, both versions must be shown, and the one chosen must stand. --seed repeats the keys and
mishaps, though not which post meets which fault.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.hall import Hall, launch
from tests.browser.soak import Soak
from tests.browser.wifi import Wifi
from tests.server import Server


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bouts", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "data")) as server:
        server.run("demo", "--rounds", 0, "--players", 8)
        server.start()
        with (
            Wifi(server.port) as wifi,
            sync_playwright() as playwright,
            Hall(launch(playwright), server) as hall,
        ):
            soak = Soak(hall, wifi, asked.seed)
            for ridden in range(1, asked.bouts + 1):
                soak.ride()
                sys.stderr.write(f"\r{ridden} of {asked.bouts}")
        server.run("verify")
    met = dict(soak.met) | {fate.name.lower(): times for fate, times in wifi.met.items()}
    sys.stdout.write(f"\nEvery pass of {asked.bouts} bouts was recorded as keyed: {met}\n")


if __name__ == "__main__":
    main()

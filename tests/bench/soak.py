"""Kills the server again and again during play: uv run python -m tests.bench.soak

Three tables ride bouts and a fourth records gifts, through the real routes, until SIGKILL comes at
a random moment. After each restart, every answered action must be there once with its rows, and
every unanswered one whole or absent, counting once when sent again. A player's page in Chromium
must show the new balance untouched. `verify` runs after every tenth kill and the last.

A failure keeps the data folder. --seed repeats the delays, though not what the server is doing.
"""

import argparse
import shutil
import sys
from pathlib import Path
from random import Random
from tempfile import mkdtemp

from playwright.sync_api import sync_playwright

from tests.browser.hall import Hall, launch
from tests.live.soak import PLAYERS, Soak
from tests.server import Server


def say(line):
    sys.stdout.write(f"{line}\n")
    sys.stdout.flush()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=Random().randrange(10**6))
    options = parser.parse_args()
    if options.kills < 1:
        parser.error("--kills is at least 1")

    folder = Path(mkdtemp(prefix="tiltyard-soak-"))
    say(f"Seed {options.seed}. A failure leaves the data and the server's log in {folder}.")
    with Server(folder / "data") as server, sync_playwright() as playwright:
        server.run("demo", "--rounds", 0, "--players", PLAYERS)
        server.start()
        with Hall(launch(playwright), server) as hall:
            for tally in Soak(server, hall, Random(options.seed)).run(options.kills):
                say(", ".join(f"{what}: {count}" for what, count in sorted(tally.items())))
    shutil.rmtree(folder)
    say("Nothing acknowledged was lost, and nothing was half-applied.")


if __name__ == "__main__":
    main()

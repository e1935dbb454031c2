"""Fresh servers on a practice campaign, with every player signed in."""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from sqlite3 import OperationalError
from urllib.request import HTTPCookieProcessor, HTTPRedirectHandler, ProxyHandler, build_opener

from tests.bench.phones import Login
from tests.live.client import Device
from tests.server import MANAGE, PROGRAM, Server

# A full day takes two minutes to play. This names a folder in which to keep it for the next run.
KEPT = os.environ.get("TILTYARD_BENCH")
ROUNDS = 8
# Larger halls only measure pushes, and have played one quiet round.
MOST_IN_A_FULL_DAY = 300


def played(scratch, players):
    """The data folder of a campaign at High Noon, with a full day behind it."""
    server = Server(Path(KEPT or scratch) / f"day-{players}")
    if not server.data.exists():
        if players > MOST_IN_A_FULL_DAY:
            server.run("demo", "--players", players, "--rounds", 1)
        else:
            command = [sys.executable, "-m", "tests.bench.day", str(players), str(ROUNDS)]
            subprocess.run(command, env=server.environment, cwd=MANAGE.parent, check=True)
    return server.data


class Hall:
    """A campaign at High Noon, made once and copied for each server."""

    def __init__(self, scratch, players, other_release=None):
        """Another release, given as a command, has only its own `demo` to play the day."""
        self.scratch, self.program = scratch, other_release or PROGRAM
        with Server(scratch / f"hall-{players}-{bool(other_release)}") as server:
            server.program = self.program
            if other_release:
                server.run("demo", "--players", players, "--rounds", ROUNDS)
                # Our devices read the era to send with each tap, and release 2 has none.
                with suppress(OperationalError):
                    server.query("ALTER TABLE campaign_campaign ADD COLUMN era TEXT DEFAULT ''")
            else:
                shutil.copytree(played(scratch, players), server.data)
            server.start()
            seats = server.query("SELECT id, link FROM campaign_player ORDER BY id")
            self.logins = list(_sign_in(server, seats))
            # So that there is always a next Dawn.
            server.query("UPDATE campaign_campaign SET planned_rounds = 99")
        self.data = server.data

    @contextmanager
    def _copy(self):
        with Server(self.scratch / "fresh") as server:
            shutil.copytree(self.data, server.data)
            yield server
        shutil.rmtree(server.data)

    @contextmanager
    def tiltyard(self, program=None):
        """Yields Control's device."""
        with self._copy() as server:
            server.program = program or self.program
            server.start()
            yield Device(server).as_control()

    @contextmanager
    def floor(self, kind):
        """Yields its port, and a function that taps it with the bytes to push."""
        with self._copy() as server:
            server.process = subprocess.Popen(
                [sys.executable, "-m", "tests.bench.floors", kind, str(server.port)],
                cwd=MANAGE.parent,
                env=server.environment,
                stdout=subprocess.PIPE,
            )
            server.process.stdout.readline()
            url, opener = f"http://127.0.0.1:{server.port}/", build_opener(ProxyHandler({}))
            yield server.port, lambda frame: opener.open(url, frame.encode()).close()


def without(part):
    """The command for Tiltyard with that part taken out."""
    return [sys.executable, "-m", "tests.bench.without", part]


def megabytes(server):
    """The most memory that it has held. Linux only."""
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) * 1024 / 1e6


def cpu_seconds(server):
    """Linux only."""
    # The id of another process's CPU clock, as clock_getcpuclockid makes it.
    return time.clock_gettime(~server.process.pid << 3 | 2)


class _StayPut(HTTPRedirectHandler):
    def redirect_request(self, *redirect):
        return None


def _sign_in(server, seats):
    """The first phone loads its Ledger, to learn which panels each will ask for.

    They are the Ledger's and the top ten, so that every phone hears of every payout.
    """
    first, link = seats[0]
    ledger = Device(server).get(f"/p/{link}")[1]
    panels = [*re.findall(r'data-panel="(\w+)-(\d+)"', ledger), ("leaders", "0")]
    for player, link in seats:
        phone = Device(server)
        phone.opener = build_opener(HTTPCookieProcessor(phone.cookies), ProxyHandler({}), _StayPut)
        phone.get(f"/p/{link}")
        own = ",".join(f"{name}-{player if int(n) == first else n}" for name, n in panels)
        yield Login(player, phone.cookie, f"{phone.home}live?panels={own}")

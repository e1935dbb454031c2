"""Fresh servers on a practice campaign, with every player signed in."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.request import HTTPCookieProcessor, HTTPRedirectHandler, ProxyHandler, build_opener

from tests.bench.phones import Login
from tests.live.client import Device
from tests.server import MANAGE, PROGRAM, Server


class Hall:
    """A campaign at High Noon, made once and copied for each server."""

    def __init__(self, scratch, players, rounds=1):
        self.scratch = scratch
        with Server(scratch / f"hall-{players}") as server:
            server.run("demo", "--players", players, "--rounds", rounds)
            server.start()
            seats = server.query("SELECT id, link FROM campaign_player")
            self.logins = list(_sign_in(server, seats))
        self.data = server.data

    @contextmanager
    def _copy(self):
        with Server(self.scratch / "fresh") as server:
            shutil.copytree(self.data, server.data)
            yield server
        shutil.rmtree(server.data)

    @contextmanager
    def tiltyard(self, program=PROGRAM):
        """Yields Control's device."""
        with self._copy() as server:
            server.program = program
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


def megabytes(server):
    """The most memory that it has held. Linux only."""
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) * 1024 / 1e6


def cpu_seconds(server):
    """Linux only."""
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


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

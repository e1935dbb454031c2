"""A laptop on which the app is double-clicked. Its browser only notes what it is asked to open."""

import os
import signal
import subprocess
import time
from contextlib import suppress
from urllib.parse import urlsplit

from tests.server import Server

BROWSER = '#!/bin/sh\necho "$1" >> "$(dirname "$0")/opened"\n'
STARTING_SECONDS = 180


class Desktop(Server):
    """`launcher` is the command that a double click runs."""

    def __init__(self, folder, launcher):
        super().__init__(folder / "Zoë’s data", on_postgres=False)
        self.launcher, self.windows = launcher, []
        (programs := folder / "programs").mkdir(parents=True)
        (programs / "xdg-open").write_text(BROWSER)
        (programs / "xdg-open").chmod(0o755)
        self.opened = programs / "opened"
        self.opened.touch()
        # So that it does not take the usual port, which may be somebody else's.
        self.data.mkdir()
        (self.data / "last-port").write_text(str(self.port))
        self.environment |= {
            "TILTYARD_HOST": "127.0.0.1",
            "BROWSER": "xdg-open",
            "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
        }

    def double_click(self):
        """Returns the address that the browser is sent to."""
        before = len(self.opened.read_text().splitlines())
        # Wine needs pipes for its standard streams.
        logged = ["sh", "-c", 'cat | "$@" 2>&1 | cat >> "$0"', self.log, *self.launcher]
        self.windows.append(
            subprocess.Popen(
                logged, env=self.environment, stdin=subprocess.DEVNULL, start_new_session=True
            )
        )
        deadline = time.monotonic() + STARTING_SECONDS
        while len(addresses := self.opened.read_text().splitlines()) == before:
            assert time.monotonic() < deadline, self.log.read_text()
            time.sleep(0.1)
        self.welcome = urlsplit(addresses[-1]).path
        return addresses[-1]

    def kill(self):
        while self.windows:
            window = self.windows.pop()
            with suppress(ProcessLookupError):
                os.killpg(window.pid, signal.SIGKILL)
            window.wait()

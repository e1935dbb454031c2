"""What runs in the processes that work out odds."""

import os
import signal
import sys
import threading
from importlib import import_module
from multiprocessing import parent_process
from typing import Any

from jousts.rules.tilt.field import Field
from jousts.rules.tilt.odds import Pairing

# Left alone, numpy's linear algebra takes every core. It reads these as it is imported.
ONE_CORE = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "VECLIB_MAXIMUM_THREADS": "1"}


def begin(niceness: int) -> None:
    os.environ.update(ONE_CORE)
    if sys.platform != "win32":
        os.nice(niceness)
    # Ctrl+C reaches every process of the terminal, and it is for the server to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def answer(question: Pairing | Field) -> Any:
    exact_odds = import_module("jousts.rules.tilt.exact_odds")
    return exact_odds.among(question) if isinstance(question, Field) else exact_odds.grid(question)


def _end_with_the_server() -> None:
    """A pool stops its processes only if the server is let stop in good order."""
    if server := parent_process():
        server.join()
        os._exit(0)

"""Tiltyard with one of its departures from stock taken out: python -m tests.bench.without PART …

PART is direct-writes or thread-pool, and the rest of the arguments are the command's.
"""

import sys

from django.core.handlers.asgi import ASGIHandler

from campaign.config import cli
from campaign.hall.server import daphne, handler

if __name__ == "__main__":
    if sys.argv.pop(1) == "direct-writes":
        # Every write then goes through Twisted's queue.
        daphne.SocketConnection.has_queued = True
    else:
        handler.PooledASGIHandler = ASGIHandler
    cli.main()

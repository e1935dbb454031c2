"""Tiltyard with one part taken out: python -m tests.bench.without PART …

PART is direct-writes, thread-pool or backups, and the rest of the arguments are the command's.
"""

import os
import sys

import django
from django.core.handlers.asgi import ASGIHandler

from campaign.config import cli

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.config.settings"
    django.setup()
    from campaign.hall.server import daphne, handler
    from campaign.hall.storage.backups import scheduler

    match sys.argv.pop(1):
        case "direct-writes":
            # Every write then goes through Twisted's queue.
            daphne.SocketConnection.has_queued = True
        case "thread-pool":
            handler.PooledASGIHandler = ASGIHandler
        case "backups":
            scheduler.catch_up = lambda: None
    cli.main()

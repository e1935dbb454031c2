"""Tiltyard with one part taken out: python -m tests.bench.without PART …

PART is direct-writes, thread-pool or backups, and the rest of the arguments are the command's.
"""

import os
import sys

import django
from django.core.handlers.asgi import ASGIHandler

from campaign.config import cli
from campaign.hall.server import daphne, handler

if __name__ == "__main__":
    match sys.argv.pop(1):
        case "direct-writes":
            # Every write then goes through Twisted's queue.
            daphne.SocketConnection.has_queued = True
        case "thread-pool":
            handler.PooledASGIHandler = ASGIHandler
        case "backups":
            os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.config.settings"
            django.setup()
            from campaign.hall.storage.backups import scheduler

            scheduler.catch_up = lambda: None
    cli.main()

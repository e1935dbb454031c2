"""Tiltyard with one part taken out: python -m tests.bench.without PART …

The rest of the arguments are the command's.
"""

import os
import sys
from contextlib import nullcontext

import django
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.utils.html import format_html_join

from campaign.config import cli


def one_tag_each(tag, kind):
    return lambda names: format_html_join(
        "", tag, ([f"{settings.STATIC_URL}{kind}/{name}.{kind}"] for name in names.split())
    )


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.config.settings"
    django.setup()
    from campaign.hall.live import rendering
    from campaign.hall.server import daphne, handler
    from campaign.hall.storage.backups import scheduler
    from campaign.hall.turns import turns
    from campaign.models.prepared import Prepared
    from campaign.templatetags import bundles

    match sys.argv.pop(1):
        case "direct-writes":
            # Every write then goes through Twisted's queue.
            daphne.SocketConnection.has_queued = True
        case "thread-pool":
            handler.PooledASGIHandler = ASGIHandler
        case "turns":
            # Taps still have threads of their own.
            turns.take = lambda priority: nullcontext()
        case "bundles":
            tag = bundles.register.simple_block_tag
            sheet = one_tag_each('<link rel="stylesheet" href="{}">', "css")
            module = one_tag_each('<script type="module" src="{}"></script>', "js")
            tag(lambda content: sheet(content), name="stylesheet")
            tag(lambda content: module(content), name="script")
        case "panel-cache":
            rendering._render_plain = rendering._render_plain.__wrapped__
        case "prepared-queries":
            # A property comes before each one's own cache.
            Prepared._compiled = property(lambda self: self._compile, lambda self, cache: None)
        case "backups":
            scheduler.catch_up = lambda: None
        case part:
            sys.exit(f"There is no part called {part}.")
    cli.main()

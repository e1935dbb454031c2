"""Stopping the server from one of its own pages."""

from collections.abc import Callable

from django.conf import settings

# Only `serve` sets this. It may be called from any thread.
stop_soon: Callable[[], None] | None = None


def is_offered() -> bool:
    """A hosted server belongs to whatever started it, which would only start it again."""
    return stop_soon is not None and not settings.HOSTED

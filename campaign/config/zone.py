"""The hall's time zone."""

import logging

import tzlocal

logger = logging.getLogger(__name__)


def name() -> str:
    try:
        return tzlocal.get_localzone_name() or "UTC"
    except (LookupError, OSError, ValueError):
        # Windows has zones that tzlocal cannot name. That is no reason to call off a game.
        logger.warning(
            "This machine’s time zone is unknown, so times are in UTC. Set TZ to mend it."
        )
        return "UTC"

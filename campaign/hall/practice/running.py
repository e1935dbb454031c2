"""The server's thread for practice players. They act only while some screen is watching."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime

from django.db import InterfaceError, OperationalError, close_old_connections, connection
from django.utils import timezone

from campaign.hall.practice.hall import PracticeHall
from campaign.services.presence import onlookers

LOOK_SECONDS = 0.5
SECONDS_AFTER_A_FAULT = 30

logger = logging.getLogger(__name__)


@contextmanager
def playing() -> Iterator[None]:
    ended = threading.Event()
    thread = threading.Thread(target=_play_until, args=[ended], name="practice", daemon=True)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join()


def play_those_watched(halls: dict[int, PracticeHall], now: datetime) -> None:
    for campaign_id in onlookers.campaigns_watched():
        hall = halls.setdefault(campaign_id, PracticeHall(campaign_id))
        if hall.may_play:
            hall.play(now)


def _play_until(ended: threading.Event) -> None:
    halls: dict[int, PracticeHall] = {}
    while not ended.wait(LOOK_SECONDS):
        try:
            # Control's own taps report a full disk or a lost database.
            with suppress(OperationalError, InterfaceError):
                play_those_watched(halls, timezone.now())
        except Exception:
            logger.exception("The practice players will try again")
            ended.wait(SECONDS_AFTER_A_FAULT)
        finally:
            close_old_connections()
    connection.close()

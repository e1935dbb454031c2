import logging

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

GROUP = "hall"

logger = logging.getLogger(__name__)


def send(campaign_id: int) -> None:
    """Wake each server process. What changed is in the database, so a notice can be lost safely."""
    layer = get_channel_layer()
    assert layer is not None
    try:
        async_to_sync(layer.group_send)(GROUP, {"type": "changed", "campaign": campaign_id})
    except Exception:
        # The action is committed. Failing its request now would invite a second one.
        logger.exception("Screens will catch up at the next heartbeat")

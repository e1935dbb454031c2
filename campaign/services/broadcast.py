import asyncio
import logging

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

GROUP = "hall"
# The longest that a silent Redis is waited for.
TIMEOUT_SECONDS = 1

logger = logging.getLogger(__name__)

# The server's, once it has answered a request. A command has none.
loop: asyncio.AbstractEventLoop | None = None


def send(campaign_id: int) -> None:
    """Wake each server process. What changed is in the database, so this can be lost safely."""
    if loop and not loop.is_closed():
        # Never waited for: if the server is stopping, its loop will not run again.
        asyncio.run_coroutine_threadsafe(_publish(campaign_id), loop)
    else:
        async_to_sync(_publish)(campaign_id)


async def _publish(campaign_id: int) -> None:
    try:
        layer = get_channel_layer()
        assert layer is not None
        async with asyncio.timeout(TIMEOUT_SECONDS):
            await layer.group_send(GROUP, {"type": "changed", "campaign": campaign_id})
    except Exception as failure:
        # The action is committed. Failing its request now would invite a second one.
        logger.error("Screens will catch up at the next heartbeat: %s", str(failure) or "timed out")

import os

import django
from channels.routing import ProtocolTypeRouter

from campaign.hall.server.handler import PooledASGIHandler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.config.settings")
django.setup(set_prefix=False)

# Models can be imported only once Django is set up.
from campaign.hall.live.consumers import sockets  # noqa: E402

application = ProtocolTypeRouter({"http": PooledASGIHandler(), "websocket": sockets()})

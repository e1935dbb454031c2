import os

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.config.settings")
pages = get_asgi_application()

# Models can be imported only once Django is set up.
from campaign.hall.live.socket import sockets  # noqa: E402

application = ProtocolTypeRouter({"http": pages, "websocket": sockets()})

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

from campaign.services import network


def hall_url(request: HttpRequest, path: str = "") -> str:
    """An address that another device can use, or nothing if this laptop is on no network."""
    if settings.HALL_URL:
        return f"{settings.HALL_URL}{path}"
    if not network.is_loopback(urlsplit(f"//{request.get_host()}").hostname or ""):
        return f"{request.scheme}://{request.get_host()}{path}"
    addresses = network.hall_addresses(settings.HALL_HOST)
    return f"http://{addresses[0]}:{request.get_port()}{path}" if addresses else ""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

from campaign.services import network


def hall_url(request: HttpRequest, path: str = "") -> str:
    """An address that another device can use, or nothing if this laptop is on no network."""
    if _leaves_this_machine(settings.HALL_URL):
        return f"{settings.HALL_URL}{path}"
    urls = network_urls(request)
    campaign = getattr(request, "campaign", None)
    if campaign and campaign.hall_address in urls:
        return f"{urls[campaign.hall_address]}{path}"
    here = f"{request.scheme}://{request.get_host()}"
    url = here if _leaves_this_machine(here) else next(iter(urls.values()), "")
    return f"{url}{path}" if url else ""


def network_urls(request: HttpRequest) -> dict[str, str]:
    """What Control can pick from, by network address. Nothing, when a setting decides it."""
    if _leaves_this_machine(settings.HALL_URL):
        return {}
    addresses = network.hall_addresses(settings.HALL_HOST)
    return {address: f"http://{address}:{request.get_port()}" for address in addresses}


def _leaves_this_machine(url: str) -> bool:
    host = urlsplit(url if "//" in url else f"//{url}").hostname
    return host is not None and not network.is_loopback(host)

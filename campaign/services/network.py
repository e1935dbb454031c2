"""Where phones can find this server."""

from ipaddress import ip_address

import ifaddr

EVERY_INTERFACE = "0.0.0.0"


def hall_addresses(listening_on: str) -> list[str]:
    """Likeliest first. Interfaces are listed; no connection is opened to learn an address."""
    if listening_on != EVERY_INTERFACE:
        return [] if is_loopback(listening_on) else [listening_on]
    found = {
        ip_address(ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    }
    usable = [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
    # Hall routers hand out 192.168, then 10. Addresses in 172 are mostly virtual machines'.
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172."), ip))


def is_loopback(host: str) -> bool:
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified

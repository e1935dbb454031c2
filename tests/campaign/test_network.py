from types import SimpleNamespace

from campaign.services import network


def test_the_likeliest_hall_address_comes_first_and_loopback_never(monkeypatch):
    listed = [
        "127.0.0.1",
        "172.17.0.1",
        ("fe80::1", 0, 2),
        "169.254.1.1",
        "10.0.0.4",
        "192.168.1.9",
    ]
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=ip) for ip in listed])
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: [adapter])

    assert network.hall_addresses("0.0.0.0") == ["192.168.1.9", "10.0.0.4", "172.17.0.1"]
    assert network.hall_addresses("127.0.0.1") == []

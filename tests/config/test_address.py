import pytest

from config.server import address


@pytest.fixture
def laptop(monkeypatch):
    def arrange(routed, adapters):
        monkeypatch.setattr(address, "_routed_address", lambda: routed)
        monkeypatch.setattr(address, "_adapter_addresses", lambda: ["127.0.0.1", *adapters])

    return arrange


@pytest.mark.parametrize(
    ("host", "own", "in_the_hall"),
    [
        ("127.0.0.1", "http://127.0.0.1:8000", []),
        ("localhost", "http://localhost:8000", []),
        ("::1", "http://[::1]:8000", []),
        ("::", "http://[::1]:8000", []),
        ("0.0.0.0", "http://127.0.0.1:8000", ["http://192.168.1.20:8000"]),
        ("10.0.0.5", "http://10.0.0.5:8000", ["http://10.0.0.5:8000"]),
    ],
)
def test_the_addresses_that_are_printed(laptop, host, own, in_the_hall):
    laptop(["192.168.1.20"], ["192.168.1.20"])
    assert (address.own_url(host, 8000), address.network_urls(host, 8000)) == (own, in_the_hall)


@pytest.mark.parametrize(
    ("routed", "adapters"),
    [
        pytest.param([], ["169.254.3.4", "192.168.1.20"], id="no route out"),
        pytest.param(["198.18.0.1"], ["198.18.0.1", "192.168.1.20"], id="a VPN"),
        pytest.param(["192.168.1.20"], ["192.168.56.1", "192.168.1.20"], id="a virtual machine"),
    ],
)
def test_the_halls_address_comes_first_and_the_others_follow(laptop, routed, adapters):
    laptop(routed, adapters)
    assert address.network_urls("0.0.0.0", 80) == ["http://192.168.1.20:80", f"http://{adapters[0]}:80"]


def test_the_real_adapters_are_read():
    assert "127.0.0.1" in address._adapter_addresses()

import pytest

from config.server import address


@pytest.mark.parametrize(
    ("host", "own", "in_the_hall"),
    [
        ("127.0.0.1", "http://127.0.0.1:8000", ""),
        ("localhost", "http://localhost:8000", ""),
        ("::1", "http://[::1]:8000", ""),
        ("0.0.0.0", "http://127.0.0.1:8000", "http://192.168.1.20:8000"),
        ("10.0.0.5", "http://10.0.0.5:8000", "http://10.0.0.5:8000"),
    ],
)
def test_the_addresses_that_are_printed(monkeypatch, host, own, in_the_hall):
    monkeypatch.setattr(address, "_own_addresses", lambda: ["127.0.1.1", "192.168.1.20"])
    assert (address.own_url(host, 8000), address.network_url(host, 8000)) == (own, in_the_hall)

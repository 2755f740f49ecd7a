"""Where the server can be reached."""

import ipaddress
import socket

import psutil

# An address kept for documentation. Connecting a UDP socket to it only consults the routing table.
_ROUTE_PROBE = ("192.0.2.1", 9)
# The range that VPN adapters use, and link-local addresses, which mean that no DHCP server answered.
_UNLIKELY = (ipaddress.ip_network("198.18.0.0/15"), ipaddress.ip_network("169.254.0.0/16"))


def own_url(host: str, port: int) -> str:
    return _url({"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port)


def network_urls(host: str, port: int) -> list[str]:
    """Where other devices may reach a server that listens on `host`, the likeliest first."""
    if host in ("", "0.0.0.0"):
        candidates = sorted(dict.fromkeys([*_routed_address(), *_adapter_addresses()]), key=_is_unlikely)
    else:
        candidates = [] if host == "::" else [host]
    return [_url(address, port) for address in candidates if not is_loopback(address)]


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _routed_address() -> list[str]:
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(_ROUTE_PROBE)
            return [probe.getsockname()[0]]
    except OSError:
        return []  # A hall's network may have no route out.


def _adapter_addresses() -> list[str]:
    try:
        states, adapters = psutil.net_if_stats(), psutil.net_if_addrs()
    except OSError:
        return []
    working = [name for name in adapters if name in states and states[name].isup]
    return [found.address for name in working for found in adapters[name] if found.family == socket.AF_INET]


def _is_unlikely(address: str) -> bool:
    return any(ipaddress.ip_address(address) in network for network in _UNLIKELY)


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"

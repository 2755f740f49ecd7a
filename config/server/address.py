"""Telling the person at the laptop where the server is."""

import io
import ipaddress
import socket

import segno

# An address kept for documentation. Connecting a UDP socket to it only consults the routing table.
_ELSEWHERE = ("192.0.2.1", 9)


def own_url(host: str, port: int) -> str:
    return _url("127.0.0.1" if _is_any(host) else host, port)


def network_url(host: str, port: int) -> str:
    """Where other devices reach a server that listens on `host`, or "" if they cannot."""
    candidates = _own_addresses() if _is_any(host) else [host]
    return next((_url(address, port) for address in candidates if not _is_loopback(address)), "")


def qr_code_for_terminal(url: str) -> str:
    drawing = io.StringIO()
    segno.make(url, micro=False).terminal(drawing, border=2, compact=True)
    return drawing.getvalue()


def _own_addresses() -> list[str]:
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(_ELSEWHERE)
            return [probe.getsockname()[0]]
    except OSError:
        pass  # A hall's network may have no route out.
    try:
        return socket.gethostbyname_ex(socket.gethostname())[2]
    except OSError:
        return []


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _is_any(host: str) -> bool:
    return host in ("", "0.0.0.0", "::")


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"

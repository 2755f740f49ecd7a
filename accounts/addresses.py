"""Absolute URLs for links and QR codes that are opened on another device."""

import ipaddress

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port


def absolute_url(request: HttpRequest, path: str) -> str:
    """Replaces localhost, which the organiser's laptop may be using, because a phone cannot open it."""
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    if _is_localhost(request) and settings.LAN_URL:
        return f"{settings.LAN_URL}{path}"
    return request.build_absolute_uri(path)


def links_stay_on_this_machine(request: HttpRequest) -> bool:
    """Whether to warn that no phone can open what `absolute_url` gives."""
    return _is_localhost(request) and not (settings.PUBLIC_URL or settings.LAN_URL)


def links_stay_in_the_hall(request: HttpRequest) -> bool:
    """Whether what `absolute_url` gives is an address on this computer's own network."""
    return bool(settings.LAN_URL) and absolute_url(request, "") == str(settings.LAN_URL)


def _is_localhost(request: HttpRequest) -> bool:
    host, _port = split_domain_port(request.get_host())
    try:
        address = ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified

"""Addresses that will be opened on someone else's device."""

import ipaddress

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port


def absolute_url(request: HttpRequest, path: str) -> str:
    """An organiser on the laptop itself sees localhost, which would lead a phone nowhere."""
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    if _is_this_machine(request) and settings.LAN_URL:
        return f"{settings.LAN_URL}{path}"
    return request.build_absolute_uri(path)


def links_stay_on_this_machine(request: HttpRequest) -> bool:
    """Whether to warn that no phone can open what `absolute_url` gives."""
    return _is_this_machine(request) and not (settings.PUBLIC_URL or settings.LAN_URL)


def _is_this_machine(request: HttpRequest) -> bool:
    host, _port = split_domain_port(request.get_host())
    try:
        address = ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified

"""Which other devices have reached this process. Kept in memory, so that a visit writes nothing."""

from typing import Any

from config.server import address

_MOST_DEVICES = 5000

# For each device, the address and port of ours that it first came to.
_arrivals: dict[str, tuple[str, int]] = {}


def with_arrivals_noted(application: Any) -> Any:
    async def wrapped(scope: dict[str, Any], receive: Any, send: Any) -> None:
        client, server = scope.get("client"), scope.get("server")
        # This computer's own browser comes from the address that it goes to.
        if client and server and client[0] != server[0] and len(_arrivals) < _MOST_DEVICES:
            _arrivals.setdefault(client[0], (server[0], server[1]))
        await application(scope, receive, send)

    return wrapped


def count_at(url: str) -> int:
    return sum(address.own_url(*server) == url for server in list(_arrivals.values()))

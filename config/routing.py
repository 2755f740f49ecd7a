from typing import Any

from channels.routing import URLRouter
from django.urls import path, re_path

from core.realtime.consumer import SocketConsumer
from core.realtime.live import LiveConsumer
from core.realtime.origin import SameOriginOnly
from games.remote.consumer import OutsideBotConsumer
from games.sockets.consumer import TableConsumer
from tournaments.api.consumers import StandingsConsumer
from tournaments.public.shared import SharedPageConsumer
from tournaments.screen.consumer import ScreenConsumer
from tournaments.ui.watches import WatchConsumer


class _NoSuchSocket(SocketConsumer):
    async def connect(self) -> None:
        await self.close()


# Django's path() is typed for views alone.
_route: Any = path
_pattern: Any = re_path

_PAGES = {"live": LiveConsumer, "shared_page": SharedPageConsumer, "watch": WatchConsumer}

socket_routes = [
    *(
        _route(f"{page.prefix}/<str:token>/", SameOriginOnly(page.as_asgi()), name=name)
        for name, page in _PAGES.items()
    ),
    _route("ws/tables/<slug:key>/", SameOriginOnly(TableConsumer.as_asgi()), name="table"),
    _route("ws/screen/", SameOriginOnly(ScreenConsumer.as_asgi()), name="screen"),
    # No cookie is read here, so any origin may connect: some bots' libraries send one of their own.
    _route("ws/bots/<slug:secret>/", OutsideBotConsumer.as_asgi(), name="outside_bot"),
    _route("ws/v1/tournaments/<slug:slug>/standings/", StandingsConsumer.as_asgi(), name="standings"),
]

sockets = URLRouter([*socket_routes, _pattern("", _NoSuchSocket.as_asgi())])

import os

from a2wsgi import WSGIMiddleware
from channels.routing import ProtocolTypeRouter
from django.core.wsgi import get_wsgi_application

from config.server.bodies import with_whole_body

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

# Every view is synchronous. A fixed pool of threads keeps its connections, where Django's own ASGI
# handler would start a thread and open a connection for each request.
_pages = WSGIMiddleware(get_wsgi_application(), workers=8)  # type: ignore[arg-type]

# These need the apps loaded.
from config.routing import sockets  # noqa: E402
from config.server.assets import with_versioned_assets  # noqa: E402

application = ProtocolTypeRouter(
    {"http": with_versioned_assets(with_whole_body(_pages)), "websocket": sockets}
)

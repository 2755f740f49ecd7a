import os

from channels.routing import ProtocolTypeRouter
from django.core.wsgi import get_wsgi_application

from config.server.bodies import with_buffered_body
from config.server.phones import with_arrivals_noted
from config.server.thread_pools import with_thread_pools

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

_pages = with_thread_pools(get_wsgi_application())

# These need the apps loaded.
from config.routing import sockets  # noqa: E402
from config.server.assets import with_versioned_assets  # noqa: E402

application = ProtocolTypeRouter(
    {"http": with_arrivals_noted(with_versioned_assets(with_buffered_body(_pages))), "websocket": sockets}
)

"""The ASGI application: Django for pages, Channels for the tables' sockets."""

import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "baloot_site.settings")
pages = get_asgi_application()  # first, since the imports below need the models

from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from channels.sessions import CookieMiddleware  # noqa: E402

from games.live.routing import socket_patterns  # noqa: E402

from .forwarding import forwarded  # noqa: E402
from .repeats import finishing_posts  # noqa: E402
from .security import same_origin_only  # noqa: E402
from .taking_turns import one_at_a_time  # noqa: E402

sockets = same_origin_only(CookieMiddleware(URLRouter(socket_patterns)))
http = one_at_a_time(finishing_posts(pages))
application = forwarded(ProtocolTypeRouter({"http": http, "websocket": sockets}))

"""Migrates, then serves on daphne."""

import socket
import sys
from contextlib import suppress

import django
from autobahn.exception import Disconnected
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, twisted_loop
from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError
from redis import RedisError

from .compression import accept_deflate

#: Far above any real message. The consumer explains smaller excesses; past this the socket is closed.
MAX_FRAME_BYTES = 64 * 1024


class Site(Server):  # type: ignore[misc]
    def listen_success(self, listener: object) -> None:
        super().listen_success(listener)
        self.ws_factory.perMessageCompressionAccept = accept_deflate
        _print_address(*self.listening_addresses[-1])

    async def handle_reply(self, protocol: object, message: object) -> None:
        # daphne raises for a socket that is just closing, which would end the sender's socket too.
        with suppress(Disconnected):
            await super().handle_reply(protocol, message)


def serve(host: str, port: int) -> int:
    django.setup()
    try:
        call_command("migrate", interactive=False, verbosity=0)
    except (DatabaseError, ImproperlyConfigured) as error:
        print(f"baloot: cannot use the database (DATABASE_URL, BALOOT_DATA_DIR): {error}", file=sys.stderr)
        return 1
    try:
        cache.get("started")
    except (RedisError, ValueError) as error:
        print(f"baloot: cannot use Redis (REDIS_URL): {error}", file=sys.stderr)
        return 1

    from games.chores import keep_house
    from games.live.thinking import warm_up
    from games.review.worker import keep_reviewing

    from .asgi import application

    site = Site(
        application,
        endpoints=build_endpoint_description_strings(host=host, port=port),
        # Browsers answer these pings even from a background tab, so a silent socket is a dead one.
        ping_interval=4,
        ping_timeout=6,
        websocket_max_message_size=MAX_FRAME_BYTES,
        websocket_max_frame_size=MAX_FRAME_BYTES,
    )
    tasks = [twisted_loop.create_task(work()) for work in (keep_house, keep_reviewing)]
    warm_up()
    site.run()
    for task in tasks:
        task.cancel()
    if site.listening_addresses:
        return 0
    print(f"baloot: cannot listen on {host} port {port}. Try another --port.", file=sys.stderr)
    return 1


def _print_address(host: str, port: int) -> None:
    everywhere = host in ("0.0.0.0", "::")
    local = "127.0.0.1" if everywhere else f"[{host}]" if ":" in host else host
    lines = [f"Baloot is ready at http://{local}:{port}/"]
    if settings.BALOOT_URL:
        lines.append(f"Its public address is {settings.BALOOT_URL}/")
    elif everywhere:
        lines.append(f"Phones on this network can open http://{_network_address()}:{port}/")
    print(*lines, f"Its data is in {settings.DATA_DIR}. Stop it with Ctrl+C.", sep="\n", flush=True)


def _network_address() -> str:
    """This machine's address on its network. Connecting a UDP socket only picks a route: it sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return socket.gethostname()

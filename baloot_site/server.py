"""Migrates, then serves on daphne."""

import sys
from contextlib import suppress
from typing import Any

import django
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, twisted_loop
from django.conf import settings
from django.core.management import CommandError

from .compression import accept_deflate
from .connections import MAX_FRAME_BYTES, Request, Socket
from .garbage import collect_garbage
from .locks import Serving
from .starting import get_ready

BACKLOG = 4096  # connections not yet accepted. With Twisted's 50, most are lost after a restart
CHECK_EVERY = 2.0  # seconds in which every connection is looked at once
CHECKS_AT_ONCE = 25


class Site(Server):  # type: ignore[misc]
    def listen_success(self, listener: object) -> None:
        super().listen_success(listener)
        self.ws_factory.perMessageCompressionAccept = accept_deflate
        self.ws_factory.protocol = Socket
        build_channel = self.http_factory.buildProtocol

        def build_with_our_requests(address: object) -> object:
            channel = build_channel(address)
            channel.requestFactory = Request
            return channel

        self.http_factory.buildProtocol = build_with_our_requests
        _announce_address(*self.listening_addresses[-1])

    def timeout_checker(self) -> None:
        """daphne pings every quiet socket in one go, which at thousands holds every table up."""
        connections = list(self.connections)
        for start in range(0, len(connections), CHECKS_AT_ONCE):
            batch = connections[start : start + CHECKS_AT_ONCE]
            twisted_loop.call_later(CHECK_EVERY * start / len(connections), self._check, batch)
        twisted_loop.call_later(CHECK_EVERY, self.timeout_checker)

    def _check(self, batch: list[Any]) -> None:
        for protocol in batch:
            if protocol in self.connections:
                protocol.check_timeouts()


def serve(host: str, port: int) -> int:
    django.setup()
    try:
        get_ready()
    except CommandError as error:
        print(f"baloot: {error}", file=sys.stderr)
        return 1

    from games.chores import keep_house
    from games.live.capacity import watch_delays, watch_load
    from games.live.thinking import warm_up
    from games.review.worker import keep_reviewing

    from .asgi import application

    site = Site(
        application,
        endpoints=[f"{each}:backlog={BACKLOG}" for each in build_endpoint_description_strings(host, port)],
        websocket_max_message_size=MAX_FRAME_BYTES,
        websocket_max_frame_size=MAX_FRAME_BYTES,
    )
    chores = collect_garbage, keep_house, keep_reviewing, watch_delays, watch_load, Serving.keep
    tasks = [twisted_loop.create_task(chore()) for chore in chores]
    warm_up()
    # The database's thread needs the interpreter back after every call, and would wait 5 ms each time.
    sys.setswitchinterval(0.001)
    _allow_many_sockets()
    site.run()
    for task in tasks:
        task.cancel()
    if site.listening_addresses:
        return 0
    print(f"baloot: cannot listen on {host} port {port}. Try another --port.", file=sys.stderr)
    return 1


def _allow_many_sockets() -> None:
    """The usual allowance of 1,024 open files is 250 tables."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65536 if most == resource.RLIM_INFINITY else min(most, 65536)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))


def _announce_address(host: str, port: int) -> None:
    from games.tables.links import Network

    everywhere = Network.is_served = host in ("0.0.0.0", "::")
    local = "127.0.0.1" if everywhere else f"[{host}]" if ":" in host else host
    lines = [f"Baloot is ready at http://{local}:{port}/"]
    if settings.BALOOT_URL:
        lines.append(f"Its public address is {settings.BALOOT_URL}/")
    elif everywhere and (address := Network.address()):
        lines.append(f"Phones on this network can open http://{address}:{port}/")
    print(*lines, f"Its data is in {settings.DATA_DIR}. Stop it with Ctrl+C.", sep="\n", flush=True)

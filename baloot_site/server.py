"""Migrates, then serves on daphne."""

import sys
from contextlib import suppress

import django
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import twisted_loop
from django.conf import settings
from django.core.management import CommandError

from .garbage import collect_garbage
from .locks import Serving
from .overrides.connections import MAX_FRAME_BYTES
from .overrides.server import Site
from .starting import get_ready

BACKLOG = 4096  # connections not yet accepted. With Twisted's 50, most are lost after a restart


def serve(host: str, port: int) -> int:
    django.setup()
    try:
        get_ready()
    except CommandError as error:
        print(f"baloot: {error}", file=sys.stderr)
        return 1

    from games.core import worker
    from games.core.capacity import watch_load
    from games.core.online import watch_pages
    from games.live.arrivals import watch_delays
    from games.live.bots import warm_up

    from .asgi import application

    site = Site(
        application,
        endpoints=[f"{each}:backlog={BACKLOG}" for each in build_endpoint_description_strings(host, port)],
        websocket_max_message_size=MAX_FRAME_BYTES,
        websocket_max_frame_size=MAX_FRAME_BYTES,
    )
    site.on_listening = _announce_address
    watchers = collect_garbage, watch_delays, watch_load, watch_pages, Serving.keep
    tasks = [twisted_loop.create_task(watcher()) for watcher in watchers]
    worker.start(twisted_loop)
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
    from games.core.links import Network

    everywhere = Network.is_served = host in ("0.0.0.0", "::")
    local = "127.0.0.1" if everywhere else f"[{host}]" if ":" in host else host
    lines = [f"Baloot is ready at http://{local}:{port}/"]
    if settings.BALOOT_URL:
        lines.append(f"Its public address is {settings.BALOOT_URL}/")
    elif everywhere and (address := Network.address()):
        lines.append(f"Phones on this network can open http://{address}:{port}/")
    print(*lines, f"Its data is in {settings.DATA_DIR}. Stop it with Ctrl+C.", sep="\n", flush=True)

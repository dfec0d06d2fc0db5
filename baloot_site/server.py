"""Migrates, then serves on daphne."""

from .overrides import event_loop  # noqa: F401  # isort: skip

import signal
import sys
from contextlib import suppress
from functools import partial

import django
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import twisted_loop
from django.conf import settings
from django.core.management import CommandError

from .garbage import collect_garbage, set_aside_old_objects, share_one_heap
from .locks import Serving
from .overrides.server import Site
from .starting import get_ready
from .successors import anyone_serves
from .supervisor import BACKLOG, Assignment, bind, supervise
from .worker_site import WorkerSite

EVERYWHERE = ("0.0.0.0", "::")


def serve(host: str, port: int) -> int:
    if not _prepare(host):
        return 1
    from .asgi import application

    endpoints = [f"{each}:backlog={BACKLOG}" for each in build_endpoint_description_strings(host, port)]
    site = Site(application, endpoints)
    site.on_listening = _announce_address
    _run(site)
    return 0 if site.listening_addresses else _cannot_listen(host, port)


def serve_with_workers(host: str, port: int, count: int) -> int:
    if not (settings.REDIS_URL and "postgresql" in settings.DATABASES["default"]["ENGINE"]):
        print("baloot: --workers needs PostgreSQL (DATABASE_URL) and Redis (REDIS_URL).", file=sys.stderr)
        return 2
    if sys.platform == "win32":
        print("baloot: --workers does not run on Windows.", file=sys.stderr)
        return 2
    try:
        listener = bind(host, port)
    except OSError:
        return _cannot_listen(host, port)
    return supervise(listener, count, partial(_announce_address, *listener.getsockname()[:2]))


def serve_as_worker(assignment: Assignment) -> int:
    signal.signal(signal.SIGHUP, signal.SIG_IGN)  # it is for the supervisor
    if not _prepare(assignment.listener.getsockname()[0]):
        return 1
    from games.core.capacity import Load

    from .asgi import application

    Load.workers = len(assignment.outboxes)
    if assignment.may_wait and anyone_serves():
        _warm_up()
    with suppress(EOFError, OSError):  # the supervisor has gone
        assignment.supervisor.send(True)
        assignment.supervisor.recv()
    _run(WorkerSite(application, assignment))
    return 0


def _prepare(host: str) -> bool:
    django.setup()
    from games.core.links import Network

    Network.is_served = host in EVERYWHERE
    try:
        get_ready()
    except CommandError as error:
        print(f"baloot: {error}", file=sys.stderr)
        return False
    return True


def _warm_up() -> None:
    """Does now what would otherwise hold up the first tables."""
    from games.live.bots import load_expert
    from games.screen.panel import load_templates

    load_expert()
    load_templates()
    set_aside_old_objects()


def _run(site: Site) -> None:
    from games.core import worker
    from games.core.capacity import watch_load
    from games.core.online import watch_pages
    from games.live.arrivals import watch_delays
    from games.live.bots import warm_up

    share_one_heap()  # before any thread starts
    collector = partial(collect_garbage, site)
    watchers = collector, watch_delays, watch_load, watch_pages, warm_up, Serving.keep
    tasks = [twisted_loop.create_task(watcher()) for watcher in watchers]
    worker.start(twisted_loop)
    # The database's thread needs the interpreter back after every call, and would wait 5 ms each time.
    sys.setswitchinterval(0.001)
    _allow_many_sockets()
    site.run()
    for task in tasks:
        task.cancel()


def _cannot_listen(host: str, port: int) -> int:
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

    everywhere = host in EVERYWHERE
    local = "127.0.0.1" if everywhere else f"[{host}]" if ":" in host else host
    lines = [f"Baloot is ready at http://{local}:{port}/"]
    if settings.BALOOT_URL:
        lines.append(f"Its public address is {settings.BALOOT_URL}/")
    elif everywhere and (address := Network.address()):
        lines.append(f"Phones on this network can open http://{address}:{port}/")
    print(*lines, f"Its data is in {settings.DATA_DIR}. Stop it with Ctrl+C.", sep="\n", flush=True)

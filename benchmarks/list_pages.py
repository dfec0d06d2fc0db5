"""How fast the lobby, a profile and the leaderboard answer on a big site: `python -m benchmarks.list_pages`.

Two real servers on SQLite, one holding a tenth as much as the other, are asked in turn over loopback.
"""

import os
import statistics
import sys
import tempfile
import time
from http.client import HTTPConnection
from pathlib import Path

import django

from tests.support.server import Server

MATCHES = 100_000
TABLES = 1_000
REQUESTS = 60
MOST_MS = 100
MOST_GROWTH = 2


def answer_ms(server: Server, path: str, must_show: str, cookie: str = "") -> float:
    connection = HTTPConnection("127.0.0.1", server.port, timeout=30)
    started = time.perf_counter()
    connection.request("GET", path, headers={"Cookie": cookie})
    response = connection.getresponse()
    body = response.read().decode()
    took = time.perf_counter() - started
    connection.close()
    if response.status != 200 or must_show not in body:
        raise SystemExit(f"{path} answered {response.status} without its list:\n{server.log}")
    return 1000 * took


def fill(small: Path, large: Path) -> dict[str, tuple[str, str]]:
    """Fills both databases, and returns each page's address with something that a full page shows."""
    os.environ.update(DJANGO_SETTINGS_MODULE="baloot_site.settings", DATABASE_URL=f"sqlite:///{large}")
    django.setup()
    from django.core.management import call_command
    from django.db import connection
    from django.urls import reverse

    from .big_site import grow

    call_command("migrate", verbosity=0)
    grow(MATCHES // 10, TABLES // 10)
    connection.cursor().execute("VACUUM INTO %s", [str(small)])
    heavy = grow(MATCHES, TABLES)
    print(f"The profile is of a player with {heavy.results.count():,} matches.")
    connection.close()
    return {
        "lobby": (reverse("lobby"), 'href="/t/'),
        "profile": (reverse("profile", args=[heavy.slug]), "data-outcome"),
        "leaderboard": (reverse("leaderboard"), "data-place"),
    }


def main() -> int:
    with tempfile.TemporaryDirectory(prefix="baloot-benchmark-") as folder:
        os.environ["BALOOT_DATA_DIR"] = folder
        os.environ.pop("REDIS_URL", None)
        small, large = Path(folder, "small.sqlite3"), Path(folder, "large.sqlite3")
        pages = fill(small, large)
        print(f"Median of {REQUESTS} requests, with {MATCHES:,} finished matches and {TABLES:,} open tables")
        print(f"{'':12}{'a tenth':>11}{'full size':>11}{'growth':>8}")
        met = True
        with (
            Server(DATABASE_URL=f"sqlite:///{small}") as one,
            Server(DATABASE_URL=f"sqlite:///{large}") as two,
        ):
            for name, page in pages.items():
                rounds = [(answer_ms(one, *page), answer_ms(two, *page)) for _ in range(REQUESTS)]
                tenth, full = map(statistics.median, zip(*rounds, strict=True))
                print(f"{name:12}{tenth:8.1f} ms{full:8.1f} ms{full / tenth:7.2f}x")
                met &= full < MOST_MS and full <= MOST_GROWTH * tenth
    print(f"Under {MOST_MS} ms, and at most {MOST_GROWTH}x: {'met' if met else 'NOT MET'}")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())

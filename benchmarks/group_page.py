"""A group's page with 10,000 matches behind it. Run as `python -m benchmarks.group_page`."""

import os
import statistics
import sys
import tempfile
from datetime import timedelta
from random import Random

import django

from tests.support.server import Server

from .list_pages import MOST_MS, REQUESTS, answer_ms

MATCHES = 10_000
A_DAY = 14
MEMBERS = 24


def fill() -> tuple[str, str]:
    """Returns the page's address, and a member's cookie."""
    from django.db import transaction
    from django.utils import timezone

    from engine.rules import MAJLIS
    from games.core.stored import dump_rules
    from games.groups.models import Group
    from games.stats.counting import count_finished
    from games.stats.models import Settlement
    from tests.games.stats.logs import log_match
    from tests.support.tables import new_player, session_key

    random, group = Random(1), Group.objects.create(name="الديرة", rules=dump_rules(MAJLIS), clock=30)
    members = [group.members.create(player=new_player(f"لاعب {n}")).player for n in range(MEMBERS)]
    with transaction.atomic():
        for number in range(MATCHES):
            at = timezone.now() - timedelta(days=(MATCHES - 1 - number) // A_DAY)
            match = log_match(random.sample(members, 4), random.randrange(2), finished_at=at)
            group.matches.create(match=match, played_at=at)
        while Settlement.objects.count() < MATCHES:
            count_finished()
    return f"{group.get_absolute_url()}standings/", f"sessionid={session_key(members[0])}"


def main() -> int:
    with tempfile.TemporaryDirectory(prefix="baloot-benchmark-") as folder:
        for name in ("REDIS_URL", "DATABASE_URL"):
            os.environ.pop(name, None)
        os.environ.update(BALOOT_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="baloot_site.settings")
        django.setup()
        from django.core.management import call_command

        from games.core.days import today

        call_command("migrate", verbosity=0)
        page, cookie = fill()
        print(f"{MATCHES:,} matches: the day's first request, and the median of {REQUESTS} more")
        met = True
        with Server() as server:
            answer_ms(server, "/", "")
            for period in (str(today()), "month", "all"):
                first, *later = (
                    answer_ms(server, f"{page}?period={period}", "own-record", cookie)
                    for _ in range(REQUESTS + 1)
                )
                print(f"{period:12}{first:8.1f} ms{statistics.median(later):8.1f} ms")
                met &= statistics.median(later) < MOST_MS
    print(f"Under {MOST_MS} ms: {'met' if met else 'NOT MET'}")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())

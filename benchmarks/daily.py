"""The daily page under a crowd, and what a crowd costs in thought. Run as `python -m benchmarks.daily`."""

import os
import statistics
import sys
import tempfile
from pathlib import Path
from random import Random

import django

from engine.bots import Level, choose
from engine.rules import SeatView
from tests.support.server import Server

from .list_pages import MOST_GROWTH, MOST_MS, REQUESTS, answer_ms

RESULTS = 100_000
CROWD = 200  # who really play
ACCOUNTS = 0.1
SLIPS = 0.15  # the share of a player's moves that are the beginner's, and not the normal bot's
SEED = "b" * 64
random = Random(1)


def person(view: SeatView) -> str:
    return choose(view, Level.EASY if random.random() < SLIPS else Level.NORMAL)


def play_the_day() -> str:
    """Returns the cookie of one who has finished."""
    from games.core.days import today
    from games.daily.models import DealSet, Reply
    from games.groups.models import Group
    from tests.games.daily.playing import finish
    from tests.support.tables import new_player, session_key

    deal_set, group = DealSet.objects.create(day=today(), seed=SEED), Group.objects.create(rules={}, clock=0)
    for count in range(1, CROWD + 1):
        finish(deal_set, player := new_player(), person)
        if count > CROWD - 12:
            group.members.create(player=player)
        if count in (1, 10, CROWD // 2, CROWD):
            print(f"Replies thought about for par and {count} players: {Reply.objects.count():,}")
    return f"sessionid={session_key(player)}"


def add_results(total: int) -> None:
    from django.db import transaction
    from django.db.models import Count
    from django.utils import timezone

    from accounts.models import Player, User
    from games.daily.models import DealSet, Entry, Tally

    deal_set, keys = DealSet.objects.get(), range(Entry.objects.count() + 1, total + 1)
    listed = {key for key in keys if random.random() < ACCOUNTS}
    margins = {key: [round(random.gauss(0, 16)) for _ in range(4)] for key in keys}
    with transaction.atomic():
        User.objects.bulk_create(User(pk=key, username=str(key)) for key in listed)
        Player.objects.bulk_create(
            Player(pk=key, name=f"لاعب {key}", avatar="falcon", user_id=key if key in listed else None)
            for key in keys
        )
        done = {"deal_set": deal_set, "finished_at": timezone.now()}
        Entry.objects.bulk_create(
            Entry(player_id=key, margins=own, total=sum(own), is_listed=key in listed, **done)
            for key, own in margins.items()
        )
        Tally.objects.all().delete()
        Tally.objects.bulk_create(
            Tally(deal_set=deal_set, number=number, margin=margin, entries=entries)
            for number, field in enumerate(["total", *(f"margins__{n}" for n in range(4))])
            for margin, entries in Entry.objects.values_list(field).annotate(Count("pk"))
        )


def main() -> int:
    with tempfile.TemporaryDirectory(prefix="baloot-benchmark-") as folder:
        small, large = Path(folder, "small.sqlite3"), Path(folder, "large.sqlite3")
        os.environ.pop("REDIS_URL", None)
        os.environ.update(
            BALOOT_DATA_DIR=folder,
            DJANGO_SETTINGS_MODULE="baloot_site.settings",
            DATABASE_URL=f"sqlite:///{large}",
        )
        django.setup()
        from django.core.management import call_command
        from django.db import connection

        call_command("migrate", verbosity=0)
        cookie = play_the_day()
        add_results(RESULTS // 10)
        connection.cursor().execute("VACUUM INTO %s", [str(small)])
        add_results(RESULTS)
        connection.close()
        print(f"Median of {REQUESTS} requests, with {RESULTS // 10:,} and {RESULTS:,} results")
        met = True
        with (
            Server(DATABASE_URL=f"sqlite:///{small}") as one,
            Server(DATABASE_URL=f"sqlite:///{large}") as two,
        ):
            for name, page in {
                "visitor": ("data-place", ""),
                "player": ("data-daily-result", cookie),
            }.items():
                rounds = [[answer_ms(each, "/daily/", *page) for each in (one, two)] for _ in range(REQUESTS)]
                tenth, full = map(statistics.median, zip(*rounds, strict=True))
                print(f"{name:12}{tenth:8.1f} ms{full:8.1f} ms{full / tenth:7.2f}x")
                met &= full < MOST_MS and full <= MOST_GROWTH * tenth
    print(f"Under {MOST_MS} ms, and at most {MOST_GROWTH}x: {'met' if met else 'NOT MET'}")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())

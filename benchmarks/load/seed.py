"""Stores tables with a release's own code, which is whichever is on PYTHONPATH: `seed.py FOLDER COUNT`."""

import json
import sys
from pathlib import Path
from random import Random

import django
from django.core.management import call_command
from django.db import connection, transaction

LONGEST_MATCH = 340  # moves; most have ended by then
CLOCK = 60  # seconds, so that a table can sit out the other sides' turns


def store_table(number: int) -> dict:
    """Every third is one person and three experts. With each comes a player who has no seat."""
    from accounts.models import Player
    from games.models import Table
    from games.tables import matches
    from tests.support.tables import is_over, new_player, play_until, player_at, session_key, waiting_table

    seats, moves = range(1 if number % 3 == 2 else 4), Random(number).randrange(LONGEST_MATCH)
    table = waiting_table(seats, clock=CLOCK)
    for seat in seats:  # names of their own, which no cache can share
        Player.objects.filter(pk=player_at(table, seat).pk).update(name=f"لاعب {number}-{seat}")
    company = {"public": number % 5 == 0} if len(seats) > 1 else {"code": None}
    Table.objects.filter(pk=table.pk).update(level="expert", **company)
    matches.start(table.pk, table.host_id)
    play_until(table, lambda state: state.progress.seq >= moves or is_over(state))
    return {
        "path": f"/t/{table.slug}/",
        "cookies": [f"sessionid={session_key(player_at(table, seat))}" for seat in seats],
        "stranger": f"sessionid={session_key(new_player(f'زائر {number}'))}",
    }


if __name__ == "__main__":
    django.setup()
    call_command("migrate", verbosity=0)
    listing = Path(sys.argv[1], "tables.json")
    tables = json.loads(listing.read_text()) if listing.exists() else []
    with transaction.atomic():
        tables += map(store_table, range(len(tables), int(sys.argv[2])))
    connection.close()
    listing.write_text(json.dumps(tables))

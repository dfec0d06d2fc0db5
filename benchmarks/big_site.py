"""Fills a database with made-up players, counted matches and open tables.

Rows go in by plain SQL, for speed. Hands and moves are left out, since no list page reads them.
"""

import random
from collections.abc import Iterable
from datetime import timedelta

from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from accounts.models import Player
from engine.rules import MAJLIS, SEATS, partner_of, team_of
from games.core.stored import dump_rules
from games.models import Match, Participant, Seat, Table
from games.stats.models import Outcome, PlayerResult, Rating, Settlement
from games.stats.recounting import recount_players

MATCHES_A_PLAYER = 10  # so each plays about forty
HEAVY = 1  # the player who is in every twentieth match
RULES = dump_rules(MAJLIS)

rng = random.Random(1)


@transaction.atomic
def grow(matches: int, tables: int) -> Player:
    """Adds rows until there are this many, and returns the heaviest player."""
    players = matches // MATCHES_A_PLAYER
    _add_players(_new_keys(Player, players))
    _add_matches(_new_keys(Match, matches), players)
    _add_tables(_new_keys(Table, tables))
    recount_players([HEAVY])
    return Player.objects.get(pk=HEAVY)


def _new_keys(model: type[Model], total: int) -> range:
    return range(model._default_manager.count() + 1, total + 1)


def _add_players(keys: range) -> None:
    Player.objects.bulk_create(Player(pk=key, name=f"لاعب {key}", avatar="falcon") for key in keys)
    Rating.objects.bulk_create(
        Rating(player_id=key, mu=25, sigma=4, points=round(rng.gauss(1500, 150)), matches=40) for key in keys
    )


def _add_matches(keys: range, players: int) -> None:
    now = timezone.now()
    match = Match(
        mode="quick",
        rules=RULES,
        score_0=152,
        score_1=98,
        winner=0,
        rated=True,
        counted=True,
        finished_at=now,
    )
    _insert(match, "id slug", ((key, f"m{key}") for key in keys))
    _insert(Settlement(), "id match_id", ((key, key) for key in keys))

    sat, shown = [], []
    for key in keys:
        people = rng.sample(range(HEAVY + 1, players + 1), len(SEATS))
        if key % 20 == 0:
            people[rng.choice(SEATS)] = HEAVY
        for seat, player in enumerate(people):
            outcome, change = (Outcome.LOST.value, -12) if team_of(seat) else (Outcome.WON.value, 12)
            sat.append((4 * key + seat, key, seat, player))
            shown.append((4 * key + seat, key, player, people[partner_of(seat)], outcome, change))
    _insert(Participant(), "id match_id seat player_id", sat)
    result = PlayerResult(against_bots=False, feats={"sun:made": 1, "hokm:lost": 1, "sira": 2})
    _insert(result, "participant_id settlement_id player_id partner_id outcome rating_change", shown)


def _add_tables(keys: range) -> None:
    active_at = timezone.now() + timedelta(hours=1)  # still listed, however long the rest takes
    Table.objects.bulk_create(
        Table(
            mode="casual",
            pk=key,
            code=f"{key:06}",
            host_id=2 * key,
            rules=RULES,
            clock=0,
            public=True,
            active_at=active_at,
        )
        for key in keys
    )
    Seat.objects.bulk_create(
        Seat(table_id=key, number=seat, player_id=2 * key + seat if seat < 2 else None)
        for key in keys
        for seat in SEATS
    )


def _insert(like: Model, varying: str, rows: Iterable[tuple[object, ...]]) -> None:
    """Rows that are all like one, but for the columns named."""
    columns = varying.split()
    fixed = [field for field in like._meta.fields if field.attname not in (*columns, "id")]
    values = tuple(field.get_db_prep_save(field.pre_save(like, add=True), connection) for field in fixed)
    names = [connection.ops.quote_name(name) for name in (*columns, *(field.attname for field in fixed))]
    connection.cursor().executemany(
        f"INSERT INTO {like._meta.db_table} ({', '.join(names)}) VALUES ({', '.join(['%s'] * len(names))})",
        (row + values for row in rows),
    )

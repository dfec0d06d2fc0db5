from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games.models import Match, Shuffle
from games.records import record_of
from tests.support.tables import is_over, play_until, started_table


def test_a_match_from_before_the_migration_plays_to_its_end_with_no_proof(transactional_db):
    table = started_table(moves="0 sun")
    try:
        MigrationExecutor(connection).migrate([("games", "0003_reviews")])
        assert Shuffle._meta.db_table not in connection.introspection.table_names()
    finally:
        call_command("migrate", verbosity=0)
    play_until(table, is_over)
    record = record_of(Match.objects.get())
    assert ("proof" in record, record["hands"][0]["moves"][0]) == (False, "0 sun")

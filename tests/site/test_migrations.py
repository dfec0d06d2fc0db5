"""Rows of the release that tests/release has no sample of, through the migrations that reshape them."""

import json

import pytest

from tests.support.services import Postgres

AS_RELEASED = """
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

released = [("games", "0004_fair_deals"), ("accounts", "0003_sanctions")]
apps = MigrationExecutor(connection).migrate(released).apps
Table, Match, Seat, Review = (apps.get_model("games", n).objects for n in "Table Match Seat Review".split())
player = apps.get_model("accounts", "Player").objects.create(name="Fahad")
group = apps.get_model("games", "Group").objects.create(name="Thursdays", rules={}, clock=0)
quick = {"matchmade": True, "public": True}
for fields in [{}, quick, {"practice": "lesson"}, {"practice": "retry"}, {"group": group}]:
    match = Match.create(rules={}, **fields)
    shared = {"group": match.group, "public": match.public}
    table = Table.create(rules={}, clock=0, match=match, barred=[player.pk, 99], **shared)
Seat.create(table=table, number=0, past_players=[player.pk, player.pk, 99])
Review.create(match=match)
"""
TODAY = """
import json
print(json.dumps({
    "modes": list(Table.objects.order_by("pk").values_list("mode", "match__mode", "was_public")),
    "group": list(Group.objects.values_list("tables__table__match", "matches")),
    "players": list(Seat.objects.values_list("table__barred__name", "past_players__name")),
    "jobs": list(map(str, Job.objects.all())),
}))
"""


@pytest.mark.parametrize("database", ["SQLite", "PostgreSQL"])
def test_each_kind_of_match_gets_its_mode_and_loses_nothing(baloot, service, database):
    def manage(*args):
        done = baloot("manage", *args, "--verbosity=0", DATABASE_URL=url)
        assert done.returncode == 0, done.stderr
        return done.stdout

    url = service(Postgres).url if database == "PostgreSQL" else ""
    manage("shell", "-c", AS_RELEASED)
    manage("migrate")
    assert json.loads(manage("shell", "-c", f"from games.groups.models import Group\n{TODAY}")) == {
        "modes": [[mode, mode, mode == "quick"] for mode in ("casual", "quick", "lesson", "retry", "group")],
        "group": [[5, 5]],
        "players": [["Fahad", "Fahad"]],
        "jobs": ["review(5)"],
    }

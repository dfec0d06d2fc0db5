"""A prepared query gives what the ORM gives."""

from datetime import timedelta

import pytest
from django.contrib.sessions.backends import db as django_sessions
from django.utils import timezone

from accounts import sessions
from accounts.prepared import Prepared
from games.models import Seat, Table
from tests.support.tables import waiting_table

pytestmark = pytest.mark.django_db


def fields(row):
    return row and {name: value for name, value in vars(row).items() if name != "_state"}


def test_models_come_with_their_related_rows_and_python_values(django_assert_num_queries):
    def seats(table):
        return Seat.objects.filter(table=table).select_related("player")

    prepared = Prepared(seats)
    for table in (waiting_table([0, 2]), waiting_table([0])):
        with django_assert_num_queries(1):
            found = [(fields(seat), fields(seat.player)) for seat in prepared(table.pk)]
        assert found == [(fields(seat), fields(seat.player)) for seat in seats(table.pk)]


def test_arguments_may_be_text_or_times_in_any_order():
    def rows(since, slug):
        return Table.objects.filter(slug=slug, public=False, created_at__gt=since).values_list(
            "rules", "created_at"
        )

    table, prepared = waiting_table([0]), Prepared(rows)
    just_before = timezone.localtime(
        table.created_at - timedelta(seconds=1), timezone.get_fixed_timezone(180)
    )
    assert prepared(just_before, table.slug) == [(table.rules, table.created_at)]
    assert prepared(table.created_at, table.slug) == []
    assert prepared.first(just_before, "' OR ''='") is None


def test_sessions_that_django_stored_are_read_until_they_expire():
    stored = django_sessions.SessionStore()
    stored["player"] = 7
    stored.create()
    assert sessions.SessionStore(stored.session_key).get("player") == 7
    stored.set_expiry(-1)
    stored.save()
    expired = sessions.SessionStore(stored.session_key)
    assert (expired.get("player"), expired.session_key) == (None, None)

"""Tables that are shuffling, and what a page does there."""

from engine.fair import commit_to
from games.core.chains import chains_of
from games.models import Table
from games.tables import matches
from games.tables.shuffling import next_commitment
from tests.support.tables import waiting_table

RANDOMNESS = [digit * 64 for digit in "abcd"]  # by seat


def shuffling_table(people=(0, 1), **options):
    table = waiting_table(people, **options)
    next_commitment(table.pk)
    matches.start(table.pk, table.host_id)
    table.refresh_from_db()
    return table


def chain_at(table):
    return chains_of(Table.objects.get(pk=table.pk).match)[-1]


def commit(tab, seat):
    return tab.tell("fair", commitment=commit_to(RANDOMNESS[seat]))


def reveal(tab, seat):
    return tab.tell("fair", randomness=RANDOMNESS[seat])

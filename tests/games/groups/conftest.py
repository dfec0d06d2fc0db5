import pytest

from games.models import Table
from games.tables import seating
from tests.support.tables import new_player


@pytest.fixture
def table(client_for):
    """A group's table, with its founder A and then B to D seated in that order."""
    form = {"name": " سهرة  الخميس ", "preset": "majlis", "majlis": "kawesh", "winners_stay": "on"}
    client_for(new_player("A")).post("/majlis/new/", form)
    table = Table.objects.get()
    for seat, name in enumerate("BCD", 1):
        seating.sit(table.pk, new_player(name).pk, seat)
    return table

"""Voice where a relay is set: through a real coturn, and through nothing else."""

import pytest
from playwright.sync_api import expect

from games.models import Table
from tests.support.coturn import LOOPBACK_PLAYERS, SECRET, coturn
from tests.support.server import Server
from tests.support.tables import database_url

from . import voice
from .pages import action, until
from .positions import EVERYONE, dealt

FLAGS = voice.FLAGS


@pytest.fixture(scope="module")
def server(browser, transactional_db):
    with coturn(*LOOPBACK_PLAYERS) as port:
        relay = {"BALOOT_TURN": f"turn:127.0.0.1:{port}", "BALOOT_TURN_SECRET": SECRET}
        with Server(DATABASE_URL=database_url(), BALOOT_PACE=0, **relay) as server:
            yield server


def test_four_strangers_talk_mute_and_reload_and_learn_only_the_relays_address(site):
    table = dealt()
    Table.objects.filter(pk=table.pk).update(public=True)
    pages = {seat: voice.player(site, table, seat) for seat in EVERYONE}
    for page in pages.values():
        expect(action(page, "voice")).to_be_visible()
        expect(page.locator("#voice-warning")).to_be_hidden()
        action(page, "voice").tap()

    voice.talk_mute_and_reload(pages)

    for page in pages.values():
        until(lambda page=page: [link["ends"] for link in voice.links_of(page)] == [["relay", "relay"]] * 3)
        offered = page.evaluate("offered")
        assert offered
        assert all(route.endswith(" typ relay raddr 0.0.0.0 rport 0") for route in offered)

"""Voice where a relay is set: through a real coturn, and through nothing else."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from games.models import Match, Table
from tests.support.coturn import LOOPBACK_PLAYERS, SECRET, coturn
from tests.support.server import Server
from tests.support.tables import database_url

from . import voice
from .pages import action, until
from .positions import dealt
from .voice import expect_sound

FLAGS = voice.FLAGS


@pytest.fixture(scope="module")
def relay():
    with ExitStack() as running:
        running.port = running.enter_context(coturn(*LOOPBACK_PLAYERS))
        yield running


@pytest.fixture(scope="module")
def server(relay, browser, transactional_db):
    turn = {"BALOOT_TURN": f"turn:127.0.0.1:{relay.port}", "BALOOT_TURN_SECRET": SECRET}
    with Server(DATABASE_URL=database_url(), BALOOT_PACE=0, **turn) as server:
        yield server


def test_four_strangers_in_a_rated_match_talk_once_all_listen_and_learn_only_the_relays_address(site, relay):
    table = dealt()
    Table.objects.filter(pk=table.pk).update(public=True)
    Match.objects.filter(table=table).update(rated=True)
    pages = voice.callers(site, table, (0, 1, 2))
    expect(voice.troubles(pages[0])).to_contain_text(["only while all four are listening"])
    expect_sound(pages, set())

    # Their routes die with no word while their sockets stay, so all three links have to mend themselves.
    relay.close()
    relay.enter_context(coturn(*LOOPBACK_PLAYERS, port=relay.port))

    pages[3] = voice.player(site, table, 3)
    expect(action(pages[3], "voice")).to_be_visible()
    action(pages[3], "voice").tap()
    voice.talk_mute_and_reload(pages, [[0, 1]])

    for page in pages.values():
        until(lambda page=page: [link["ends"] for link in voice.links_of(page)] == [["relay", "relay"]] * 3)
        offered = page.evaluate("offered")
        assert offered
        assert all(route.endswith(" typ relay raddr 0.0.0.0 rport 0") for route in offered)

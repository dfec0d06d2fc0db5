"""Someone has only the code of a private match that has begun."""

import re

import pytest

from games.models import Table
from tests.support.tables import new_player, player_at, started_table


@pytest.fixture
def table(transactional_db):
    return started_table(people=(0, 1))


def ask(client, table, **form):
    return client.post(f"/join/?code={table.code}", form, follow=True)


def press(tab, action):
    tab.until(lambda: "asks to come in" in tab.panels["banner"])
    return tab.do(re.search(rf'value="({action}:\d+)"', tab.panels["banner"])[1])


def test_the_code_shows_nothing_until_someone_seated_allows_it(table, client_for, open_tab):
    client = client_for()
    for page in (client.get("/join/", {"code": table.code}), ask(client, table, name="<b>Badr")):
        assert page.status_code == 200
        assert not any(secret in page.text for secret in (table.slug, table.host.name, "Sara"))
    assert "Badr" not in "".join(open_tab(table, None).messages)
    assert press(tab := open_tab(table, 1), "allow") == ""
    assert "&lt;b&gt;Badr" in "".join(tab.messages)
    assert client.get("/join/", {"code": table.code}).url == table.get_absolute_url()
    assert client_for().get("/join/", {"code": table.code}).status_code == 200


def test_a_no_is_final_and_an_onlooker_has_no_say(table, client_for, open_tab):
    ask(client := client_for(stranger := new_player()), table)
    assert "not seated" in open_tab(table, stranger).do(f"allow:{table.knocks.get().pk}")
    press(open_tab(table, 0), "turn-away")
    assert "The table said no" in ask(client, table).text
    assert "asks to come in" not in open_tab(table, 0).panels["banner"]


def test_its_players_and_anyone_at_a_public_table_need_not_ask(table, client_for):
    assert client_for(player_at(table, 1)).get("/join/", {"code": table.code}).status_code == 302
    Table.objects.update(public=True)
    assert client_for().get("/join/", {"code": table.code}).status_code == 302


def test_a_no_holds_when_the_table_waits_again(table, client_for):
    table.knocks.create(player=(stranger := new_player()), allowed=False)
    Table.objects.update(match=None)
    assert "The table said no" in ask(client_for(stranger), table).text

"""A link to share must open on a friend's phone."""

import pytest

from games.core.links import Network
from tests.support.tables import waiting_table


@pytest.mark.parametrize("host", ["127.0.0.1:8000", "localhost:8000", "[::1]:8000"])
def test_a_page_opened_on_the_server_itself_gives_the_network_s_address_or_says_how(
    client_for, monkeypatch, host
):
    table = waiting_table()
    client, at = (
        client_for(table.host),
        {"SERVER_NAME": "127.0.0.1", "SERVER_PORT": "8000", "HTTP_HOST": host},
    )
    page = client.get(table.get_absolute_url(), **at).text
    assert ("--host" in page, "wa.me" in page, 'class="qr"' in page) == (True, False, False)

    monkeypatch.setattr(Network, "is_served", True)
    monkeypatch.setattr(Network, "address", lambda: "192.168.1.7")
    page = client.get(table.get_absolute_url(), **at).text
    assert f'value="http://192.168.1.7:8000{table.get_absolute_url()}"' in page
    assert ("--host" in page, "wa.me" in page) == (False, True)

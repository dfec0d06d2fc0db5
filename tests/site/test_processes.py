"""The admin on one process, and the table's sockets on another."""

import pytest
from websockets import ConnectionClosed

from tests.moderation.staff import new_moderator, page_of
from tests.support.tables import player_at, session_key, started_table
from tests.support.visitor import Visitor


def test_a_ban_reaches_a_socket_on_another_process(redis_url, serve, closing):
    table = started_table((0, 1), dealer=0)
    one, other = (serve(REDIS_URL=redis_url) for _ in range(2))
    desk, host, rude = Visitor(one), Visitor(other), Visitor(other, "en")
    for visitor, player in ((desk, new_moderator()), (host, table.host), (rude, player_at(table, 1))):
        visitor.cookies["sessionid"] = session_key(player)
    stays, goes = (visitor.open(table.get_absolute_url(), closing) for visitor in (host, rude))

    desk.post(page_of(player_at(table, 1)), act="ban", length="1", offence="cheating")
    with pytest.raises(ConnectionClosed):
        goes.until(lambda: False)
    assert "Cheating" in goes.asides["notice"][0]["text"]
    assert rude.get("/").status == 403
    stays.until(lambda: stays.position[2] > 0)  # a bot has spoken for the seat
    assert not stays.asides["notice"]

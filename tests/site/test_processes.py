"""What has to reach from one process to another."""

import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.cache.backends.redis import RedisCache
from websockets import ConnectionClosed

from games.chat.saying import SAYING
from tests.games.voice.phone import Phone, seats
from tests.moderation.staff import new_moderator, page_of
from tests.support.accounts import EMAIL, PASSWORD, register
from tests.support.server import Server
from tests.support.services import Postgres, Redis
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
    assert "Cheating" in goes.topics["notice"][0]["text"]
    assert rude.get("/").status == 403
    stays.until(lambda: stays.position[2] > 0)  # a bot has spoken for the seat
    assert not stays.topics["notice"]


def test_voice_signals_chat_and_its_rate_limit_cross_processes(redis_url, serve, closing):
    table = started_table((0, 1))
    servers = [serve(REDIS_URL=redis_url) for _ in range(2)]

    def tab(seat, server):
        visitor = Visitor(server, "en")
        visitor.cookies["sessionid"] = session_key(player_at(table, seat))
        return visitor.open(table.get_absolute_url(), closing)

    host, guest = tab(0, servers[0]), tab(1, servers[1])
    caller, callee = Phone(host).join(), Phone(guest).join()
    for phone in (caller, callee):
        phone.until(lambda orders: seats(orders, "play"))
    caller.offer(callee.id)
    guest.until(lambda: any("signal" in heard for heard in guest.topics["voice"]))

    guest.tell("chat")
    host.tell("chat", text="across")
    guest.until(lambda: any("across" in heard.get("line", "") for heard in guest.topics["chat"]))

    # Both have counted in one place, whichever of the limit's windows each message fell in.
    tab(0, servers[1]).tell("chat", text="again")
    shared = RedisCache(redis_url, {})
    window = int(time.time() // SAYING.seconds)
    assert sum(shared.get(f"limit:chat:{table.host_id}:{window - ago}", 0) for ago in range(10)) >= 2


def test_people_sign_in_and_play_while_redis_is_down(service, serve, closing):
    redis = service(Redis)
    guest = Visitor(serve(REDIS_URL=redis.url))
    register()
    redis.kill()
    assert guest.post("/accounts/login/", login=EMAIL, password=PASSWORD).status == 302
    assert guest.open(guest.new_table("bots"), closing).play("sun") == ""


@pytest.mark.skipif(not (Postgres.is_installed() or os.environ.get("CI")), reason="it needs PostgreSQL")
def test_the_first_page_after_postgresql_restarts_loads(closing, tmp_path):
    postgres = closing.enter_context(Postgres())
    server = closing.enter_context(Server(DATABASE_URL=postgres.url, BALOOT_DATA_DIR=tmp_path))
    with ThreadPoolExecutor(12) as many:  # so that the pool holds many connections
        assert set(many.map(lambda _: Visitor(server).get("/lobby/").status, range(60))) == {200}
    postgres.kill()
    postgres.start()
    assert Visitor(server).get("/lobby/").status == 200

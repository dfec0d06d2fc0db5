import asyncio
from ipaddress import ip_network

import pytest

from baloot_site.forwarding import forwarded
from tests.support.accounts import EMAIL
from tests.support.visitor import Visitor


@pytest.mark.parametrize(
    ("proxy", "peer", "client"),
    [
        ([], "127.0.0.1", "127.0.0.1"),
        (["127.0.0.1"], "127.0.0.1", "203.0.113.9"),
        (["127.0.0.1"], "::ffff:127.0.0.1", "203.0.113.9"),
        (["127.0.0.1"], "192.168.1.7", "192.168.1.7"),
        (["::1", "10.0.0.0/24"], "10.0.0.2", "203.0.113.9"),
    ],
)
def test_only_the_host_s_own_proxy_is_believed(settings, proxy, peer, client):
    settings.BALOOT_PROXY = [ip_network(each) for each in proxy]
    seen = []

    async def application(scope, receive, send):
        seen.append(scope["client"][0])

    headers = [(b"x-forwarded-for", b"192.0.2.1"), (b"x-forwarded-for", b"198.51.100.1, 203.0.113.9")]
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(forwarded(application)({"client": [peer, 1], "headers": headers}, None, None))
    assert seen == [client]


@pytest.mark.parametrize(("proxy", "stopped"), [("", False), ("127.0.0.9", True)])
def test_a_claimed_address_voids_no_limit(serve, proxy, stopped):
    server = serve(BALOOT_URL="https://baloot.example", BALOOT_PROXY=proxy, REDIS_URL="")
    headers = {"Host": "baloot.example", "Origin": "https://baloot.example", "X-Forwarded-Proto": "https"}
    pages = [
        Visitor(server, "en", **headers, **{"X-Forwarded-For": f"203.0.113.{n}"}).post(
            "/accounts/login/", login=f"{n}{EMAIL}", password="a wrong guess"
        )
        for n in range(11)
    ]
    assert ("Too many" in pages[-1].text) == ("BALOOT_PROXY" in server.log) == stopped
    assert pages[0].headers["Strict-Transport-Security"] == "max-age=31536000"


def test_a_tunnel_works_with_no_setting(serve):
    headers = {"Host": "tunnel.example", "Origin": "https://tunnel.example", "X-Forwarded-Proto": "https"}
    visitor = Visitor(serve(), **headers)
    table = visitor.new_table("friends")
    assert "https://tunnel.example/" in visitor.get(table).text

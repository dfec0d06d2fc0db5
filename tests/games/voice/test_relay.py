"""The relay's passwords and our configuration for it, against a real coturn. Nothing leaves loopback."""

import hashlib
import hmac
import os
import re
import socket
import struct
import time
from ipaddress import ip_address, ip_network

import pytest

from games.voice.ice import configuration
from tests.support.coturn import CONFIGURATION, LOOPBACK_PLAYERS, SECRET, coturn
from tests.support.tab import PATIENCE

COOKIE = 0x2112A442
ALLOCATE, CREATE_PERMISSION = 0x3, 0x8
USERNAME, INTEGRITY, ERROR, PEER, REALM, NONCE, TRANSPORT = 0x6, 0x8, 0x9, 0x12, 0x14, 0x15, 0x19
UDP = {TRANSPORT: bytes([socket.IPPROTO_UDP, 0, 0, 0])}

NETWORKS = "0.0.0.0/0 ::ffff:0:0/96 64:ff9b::/96 2000::/3 fc00::/7 fe80::/10 ff00::/8"


@pytest.fixture(autouse=True)
def relay_is_set(settings):
    settings.BALOOT_STUN, settings.BALOOT_TURN = ["stun:stun.example"], ["turn:relay.example"]
    settings.BALOOT_TURN_SECRET = SECRET


def answers(port, peer, issued_at):
    """Asks for a port and then for leave to reach `peer`, as in RFC 8656. Returns the error codes, or 0."""
    (server,) = configuration(7, issued_at)["iceServers"]
    with socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.connect(("127.0.0.1", port))
        udp.settimeout(PATIENCE)
        challenge = ask(udp, ALLOCATE, UDP)
        me = {USERNAME: server["username"].encode(), REALM: challenge[REALM], NONCE: challenge[NONCE]}
        key = hashlib.md5(b":".join([me[USERNAME], me[REALM], server["credential"].encode()])).digest()
        address = struct.pack("!HHI", 1, 50000 ^ COOKIE >> 16, int(ip_address(peer)) ^ COOKIE)
        replies = ask(udp, ALLOCATE, UDP | me, key), ask(udp, CREATE_PERMISSION, {PEER: address} | me, key)
    return [reply[ERROR][2] * 100 + reply[ERROR][3] if ERROR in reply else 0 for reply in replies]


def ask(udp, method, attributes, key=None):
    body = b"".join(struct.pack("!HH", k, len(v)) + v + bytes(-len(v) % 4) for k, v in attributes.items())
    message = struct.pack("!HHI", method, len(body) + 24 * bool(key), COOKIE) + os.urandom(12) + body
    udp.send(
        message + struct.pack("!HH", INTEGRITY, 20) + hmac.digest(key, message, "sha1") if key else message
    )
    rest, found = udp.recv(1500)[20:], {}
    while rest:
        kind, size = struct.unpack_from("!HH", rest)
        found[kind], rest = rest[4 : 4 + size], rest[4 + size + -size % 4 :]
    return found


def test_as_shipped_coturn_takes_a_fresh_password_but_no_old_one_and_refuses_a_private_peer():
    with coturn() as port:
        assert answers(port, "127.0.0.1", time.time()) == [0, 403]
        assert answers(port, "127.0.0.1", time.time() - 602)[0] == 401


def test_it_relays_to_its_own_address_and_no_other():
    with coturn(*LOOPBACK_PLAYERS) as port:
        assert answers(port, "127.0.0.1", time.time()) == [0, 0]
        assert answers(port, "127.0.0.2", time.time()) == [0, 403]


@pytest.mark.parametrize("network", NETWORKS.split())
def test_every_other_address_is_denied(network):
    """Byte by byte, which is how some versions of coturn compare."""
    listed = re.findall(r"^denied-peer-ip=(.+)-(.+)$", CONFIGURATION.read_text(), re.M)
    ranges = [[ip_address(end).packed for end in ends] for ends in listed]
    first, last = (ip_network(network)[end].packed for end in (0, -1))
    assert any(
        all(a <= b <= c <= d for a, b, c, d in zip(low, first, last, high, strict=True))
        for low, high in ranges
        if len(low) == len(first)
    )


def test_only_a_caller_gets_a_password_and_with_it_no_way_round_the_relay(phone):
    host = phone(0)
    assert (host.orders["direct"], host.orders["ice"]) == (False, None)
    ice = host.join().orders["ice"]
    assert (ice["iceTransportPolicy"], [s["urls"] for s in ice["iceServers"]]) == (
        "relay",
        [["turn:relay.example"]],
    )
    assert SECRET not in "".join(host.tab.messages)


@pytest.mark.parametrize("now", [3000, 3150.5, 3299.9])
def test_a_password_lasts_five_to_ten_minutes(now):
    (server,) = configuration(7, now)["iceServers"]
    assert 300 < int(server["username"].split(":")[0]) - now <= 600


def test_with_no_relay_a_page_gets_only_the_stun_servers_that_were_set(settings):
    settings.BALOOT_TURN = []
    assert configuration(7, 0) == {"iceServers": [{"urls": "stun:stun.example"}]}
    settings.BALOOT_STUN = []
    assert configuration(7, 0) == {"iceServers": []}

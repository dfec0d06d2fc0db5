"""What passes from one page to another."""

import pytest

from games.core.declined import Declined
from games.voice.signalling import read_signal
from games.voice.topics import VoiceTopic
from tests.games.positions import table_of_four

from .phone import OFFER

HOST = "candidate:1 1 udp 2122260223 192.168.1.7 50000 typ host"
HIDDEN = "candidate:2 1 UDP 2122260223 1f4712db-ea17-4bcf-a596-105139dfd8bf.local 50000 typ host"
PUBLIC = "candidate:3 1 udp 1686052607 2001:db8::7 50000 typ srflx"
RELAYED = "candidate:4 1 udp 41885439 198.51.100.9 60000 typ relay"
NAMED = "candidate:5 1 udp 41885439 tell.example 60000 typ relay"
OWN, NOBODYS = " raddr 203.0.113.7 rport 50000", " raddr 0.0.0.0 rport 0"


def passed_on(kind, text):
    signal = read_signal({"attempt": 1, "kind": kind, "text": text})
    return signal and signal["text"]


def test_a_signal_reaches_one_caller_at_this_table_and_names_its_true_sender(phone):
    host, partner, third, outside = phone(0).join(), phone(2).join(), phone(1).join(), phone(3)
    spectator, elsewhere = phone(None), phone(0, table_of_four()).join()
    host.tell(do="signal", to=partner.id, sender=third.id, attempt=1, kind="offer", text=OFFER, more="!")
    for other in (outside, spectator, elsewhere):
        other.offer(partner.id)
    host.offer(elsewhere.id).offer(host.id)

    assert partner.all("sender") == [host.id]
    assert partner.all("signal") == [{"attempt": 1, "kind": "offer", "text": OFFER}]
    assert not any(other.all("signal") for other in (host, third, outside, spectator, elsewhere))
    assert spectator.all("declined") == ["You are not seated at this table."]


def test_nonsense_and_floods_are_refused_and_the_cards_still_play(phone, monkeypatch):
    host, partner = phone(0).join(), phone(2).join()
    to = partner.id
    host.tell(do="shout").tell(do="report", mic="yes", ready=1).tell(do="signal", to=[to]).tell(
        do="signal", to=to
    )
    host.offer(to, OFFER + "a=" + "x" * VoiceTopic.max_characters)
    *unknown, long = host.all("declined")
    assert unknown == ["The table did not understand that message, so nothing changed."] * 4
    assert "too long" in long
    assert partner.all("signal") == []

    monkeypatch.setattr(VoiceTopic, "a_second", 0)
    host = phone(0).join()
    for _ in range(VoiceTopic.burst):
        host.offer(to)
    assert "Too many" in host.all("declined")[0]
    assert 0 < len(partner.all("signal")) < VoiceTopic.burst
    assert host.tab.play("pass") == ""


@pytest.mark.parametrize(
    ("candidate", "direct", "with_relay"),
    [
        (HOST + " generation 0 network-id 1", HOST, None),
        (HIDDEN, HIDDEN, None),
        (PUBLIC + OWN, PUBLIC + NOBODYS, None),
        (RELAYED + OWN + " generation 0", RELAYED + NOBODYS, RELAYED + NOBODYS),
        (NAMED + OWN, None, None),
        (RELAYED + "\r\na=" + HOST, None, None),
        ("", None, None),
    ],
)
def test_a_candidate_gives_no_more_than_its_route_and_with_a_relay_only_the_relays(
    settings, candidate, direct, with_relay
):
    settings.BALOOT_TURN = []
    assert passed_on("candidate", candidate) == direct
    settings.BALOOT_TURN = ["turn:relay.example"]
    assert passed_on("candidate", candidate) == with_relay


def test_a_description_carries_no_address():
    addressed = OFFER.replace("0.0.0.0", "203.0.113.7") + f"a=rtcp:9 IN IP4 203.0.113.7\na={HOST}\n"
    assert passed_on("answer", addressed) == OFFER


@pytest.mark.parametrize("text", ["", OFFER * 2, OFFER.replace("audio", "video"), f"{OFFER} a={HOST}"])
def test_a_description_is_one_audio_stream_and_nothing_else(text):
    with pytest.raises(Declined):
        passed_on("offer", text)

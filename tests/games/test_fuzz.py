"""Damaged messages and records get an answer, and never an exception."""

import io
import json
from random import Random

import pytest

from engine.fair import verify
from engine.record import Fault, replay
from engine.record.command import judge_file
from engine.record.report import json_report
from engine.record.sheet import score_sheet
from engine.rules import MAJLIS, SEATS
from games.core.finished import load_finished
from games.core.loading import load_table
from games.live.limits import Throttle
from games.play.records import record_of
from games.tables import matches, shuffling
from tests.support.fuzz import ROUNDS, damaged_bytes, damaged_json
from tests.support.tables import play_until, waiting_table

ACTIONS = (
    "start speed:fast level:easy swap:1:2 let-back watching:on take-back vote:next refuse:pause leave-line"
)
SIGNAL = {"do": "signal", "to": "0" * 16, "attempt": 1}
ASIDES = [
    ("@chat ", {"text": "هلا"}),
    ("@chat ", {"phrase": "salam"}),
    ("@hint ", {"ask": True}),
    ("@fair ", {"commitment": "a" * 64, "randomness": "b" * 64, "next": True}),
    ("@voice ", {"do": "join"}),
    ("@voice ", {"do": "report", "mic": True, "ready": True}),
    ("@voice ", SIGNAL | {"kind": "offer", "text": "v=0\r\nm=audio 9 UDP/TLS/RTP/SAVPF 111\r\n"}),
    ("@voice ", SIGNAL | {"kind": "candidate", "text": "candidate:1 1 udp 1 ::1 9 typ host"}),
]
SET_UP = {
    "do": "set-up",
    "preset": "majlis",
    "majlis": ["kawesh"],
    "clock": "15",
    "level": "easy",
    "door": "public",
}


@pytest.fixture(autouse=True)
def same_deals(monkeypatch):
    monkeypatch.setattr(shuffling, "new_secret", lambda: "1" * 64)


def good_message(tab, rng):
    match rng.randrange(4):
        case 0:
            return "", {"move": rng.choice(tab.moves or ["pass"]), "seen": tab.seen}
        case 1:
            return "", rng.choice([SET_UP, {"do": rng.choice(ACTIONS.split())}])
    return rng.choice(ASIDES)


@pytest.mark.parametrize("started", [False, True])
def test_the_socket(open_tab, no_timers, monkeypatch, caplog, started):
    monkeypatch.setattr(Throttle, "allows", lambda throttle: True)
    rng, table = Random(started), waiting_table(SEATS, MAJLIS)
    if started:
        matches.start(table.pk, table.host_id)
        play_until(table, lambda state: True)
    tabs = [open_tab(table, who) for who in (*SEATS, None)]
    for _ in range(400 * ROUNDS):
        tab = rng.choice(tabs)
        topic, message = good_message(tab, rng)
        text = damaged_json(message, rng) if rng.random() < 0.9 else json.dumps(message).encode()
        tab.send(topic + text.decode(errors="replace"))  # it raises whatever ends the consumer
        "".join(tab.messages).encode()  # as daphne must
        tab.messages.clear()
    assert not caplog.text
    assert {tab.catch_up().seen for tab in tabs[:4]} <= {"", "{}-{}".format(*load_table(table.pk).seen)}


def test_the_record_reader(db):
    rng, table = Random(9), waiting_table(rules=MAJLIS)
    matches.start(table.pk, table.host_id)
    play_until(table, lambda state: len(state.progress.results) == 2)
    table.refresh_from_db()
    record, faults = record_of(load_finished(table.match)), 0
    for _ in range(400 * ROUNDS):
        data = damaged_json(record, rng)
        if rng.random() < 0.1:
            data = damaged_bytes(data.decode(errors="replace").encode("utf-16"), rng)
        for outcome in judge_file(io.BytesIO(data), replay):
            faults += isinstance(outcome, Fault)
            (json_report(outcome) + score_sheet(1, outcome)).encode()
        assert all(str(outcome).encode() for outcome in judge_file(io.BytesIO(data), verify))
    assert faults > 200 * ROUNDS

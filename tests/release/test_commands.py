"""The commands that need no database, and the Python of docs/bots.md, as the release's docs show them."""

import json
import re
import shlex
import sys

import pytest

from .host import BALOOT, RELEASE, ROOT, like, run

RECORD = """
{"format": "baloot-record/1",
 "rules": {"preset": "majlis", "reverse_kaboot": true},
 "score": [40, 62],
 "hands": [{"dealer": 3,
   "deck": "KD QD 7S AC KC QC TS QS 9D JS KS TD 8S 9S JC AS AD 8H 9H JH JD AH 7C 7D 8D 7H TH QH 8C KH 9C TC",
   "moves": ["0 hokm", "1 pass", "2 pass", "3 pass", "0 hokm:D", "1 pass", "3 pass", "0 JD"]}]}
"""
VIEW = {
    "rules": {"preset": "classic"}, "score": [40, 62], "dealer": 3, "seat": 1, "face_up": "JD",
    "hand": ["JH", "9H", "AS", "7D", "8C"], "moves": ["0 pass"],
    "announced": [[], [], [], []], "shown": [[], [], [], []], "legal": ["pass", "hokm", "sun"],
}  # fmt: skip

EXAMPLE = """\
from engine.bots import Level, choose, load_core
from engine.rules import MAJLIS, Hand, seat_view
from engine.shuffle import shuffled_deck

load_core()
hand = Hand.dealt(MAJLIS, dealer=3, deck=shuffled_deck())
while hand.turn is not None:
    hand = hand.after(hand.turn, choose(seat_view(hand, hand.turn), Level.EXPERT))
print(hand.result)
"""
EVERY_OTHER_NAME = """
from engine.bots import Bot, Reason, Worth, core_is_loaded, hint, reason_for, rule_of_thumb
from engine.bots import wants_kawesh, weigh
from engine.rules import SeatView

assert hand.result is not None
load_core(cache_dir=None)
assert core_is_loaded()
view = seat_view(Hand.dealt(MAJLIS, dealer=3, deck=shuffled_deck()), 0)
assert isinstance(view, SeatView)

bot: Bot = rule_of_thumb
assert bot(view) in view.legal
for level in Level.EASY, Level.NORMAL, Level.EXPERT:
    assert choose(view, level, think_ms=5, seed=1) in view.legal
move, reason = hint(view, think_ms=5)
assert move in view.legal and isinstance(reason, Reason) and isinstance(reason_for(view, move), Reason)
worths = weigh(view, effort=1, seed=0)
assert set(worths) == set(view.legal) and all(isinstance(worth, Worth) for worth in worths.values())
assert min(worth.loss for worth in worths.values()) == 0
assert all(worth.error >= 0 and abs(worth.points) < 1000 for worth in worths.values())
assert wants_kawesh(view) in (True, False)
"""


def test_the_example_in_the_docs_runs_and_so_does_every_name_beside_it():
    assert EXAMPLE in (ROOT / "docs" / "bots.md").read_text(encoding="utf-8")
    assert run(sys.executable, "-c", EXAMPLE + EVERY_OTHER_NAME).strip()


def test_replay_reads_a_file_for_people_and_for_programs(tmp_path):
    file = tmp_path / "record.json"
    file.write_text(RECORD)
    assert "40 : 62" in run(*BALOOT, "replay", file)
    expected = {"hands": [], "score": [40, 62], "winner": None, "next": {"seat": 1}}
    assert like(expected, json.loads(run(*BALOOT, "replay", file, "--json"))) == expected


def test_replay_names_the_move_that_breaks_a_rule():
    answer = json.loads(run(*BALOOT, "replay", "-", "--json", stdin=RECORD.replace("0 JD", "0 AS"), status=1))
    assert (answer["error"]["hand"], answer["error"]["move"]) == (1, 8)


def test_verify_shows_the_seal_and_fails_a_wrong_key_or_no_proof():
    seen = json.loads((RELEASE / "sqlite.json").read_text(encoding="utf-8"))
    record = seen["exports"]["Fahad"]["matches"][0]["record"]
    assert seen["verify"]["shuffles"][0]["commitment"] in run(
        *BALOOT, "verify", "-", stdin=json.dumps(record)
    )
    record["hands"][1]["key"] = "0" * 64
    answer = run(*BALOOT, "verify", "-", "--json", stdin=json.dumps(record), status=1)
    assert json.loads(answer)["error"]["hand"] == 2
    run(*BALOOT, "verify", "-", stdin=RECORD, status=1)


@pytest.mark.parametrize("command", ["replay", "verify"])
def test_a_file_that_cannot_be_read_is_status_2(command, tmp_path):
    assert "missing.json" in run(*BALOOT, command, tmp_path / "missing.json", status=2)


@pytest.mark.parametrize("level", ["easy", "normal", "expert"])
def test_a_bot_answers_a_view(level):
    move = run(*BALOOT, "bot", level, "--think", "100", "--seed", "1", stdin=json.dumps(VIEW) + "\n")
    assert move.strip() in VIEW["legal"]


def test_a_bot_answers_what_is_no_view_with_error():
    assert run(*BALOOT, "bot", "easy", stdin="{}\n", status=1).startswith("error\n")


def test_the_arena_plays_levels_and_commands():
    mine = shlex.join([*BALOOT, "bot", "easy"])
    players = ["normal", mine, "--partner-a", mine, "--preset", "majlis"]
    report = run(*BALOOT, "arena", *players, "--deals", "4", "--matches", "2", "--timeout", "60")
    assert re.search(r"\d of 2\b", report)

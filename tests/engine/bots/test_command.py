import io
import json
import sys
from random import Random

import pytest

from engine.bots import Level, choose
from engine.bots.command import main
from engine.bots.protocol import BadView, read_view, write_view
from engine.rules import DECK, MAJLIS, SEATS, seat_view
from tests.engine.support import random_hand

from .positions import EVERY_TABLE, views

EXAMPLE = {
    "rules": {"preset": "classic"}, "score": [40, 62], "dealer": 3, "seat": 1, "face_up": "JD",
    "hand": ["9D", "AD", "7S", "KH", "TC", "JD", "8C"],
    "moves": ["0 pass", "1 hokm", "2 pass", "3 pass", "0 pass", "0 AS", "1 8S", "2 9S", "3 QS", "0 TS"],
    "announced": [[], [], ["sira"], []], "shown": [[], [], [["9H", "8H", "7H"]], []],
    "legal": ["7S"],
}  # fmt: skip


@pytest.fixture
def bot(no_core, monkeypatch, capsys):
    def run(lines, *args):
        text = b"".join((line if isinstance(line, bytes) else line.encode()) + b"\n" for line in lines)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text)))
        status, printed = main(args), capsys.readouterr()
        return status, printed.out.splitlines(), printed.err

    return run


def test_a_view_survives_the_trip():
    rng = Random(1)
    for rules in EVERY_TABLE:
        for hand in random_hand(rng, rules):
            for view in (seat_view(hand, seat) for seat in SEATS if hand.legal(seat)):
                assert read_view(write_view(view)) == view


@pytest.mark.parametrize("level", Level)
def test_it_answers_each_view_as_the_library_does(bot, level):
    some = list(views(MAJLIS, seed=1, hands=2))
    status, moves, _ = bot(
        [json.dumps(EXAMPLE), "", *map(write_view, some)], level, "--think", "1", "--seed", "-5"
    )
    assert status == 0
    assert moves == ["7S", *(choose(view, level, think_ms=1, seed=-5) for view in some)]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("pass", "it is not JSON"),
        (b"\xff\xfe\xfd", "it is not JSON"),
        pytest.param("[" * 100_000, "it is not JSON", id="deep"),
        ("[]", "a view is a JSON object"),
        ("{}", 'it has no "dealer"'),
        ({"seat": 4}, "4 is not a seat"),
        ({"seat": True}, "true is not a seat"),
        ({"score": [1]}, '"score" needs a list of 2'),
        ({"rules": {"preset": "french"}}, '"french" is not a preset'),
        ({"rules": {"kawesh": 1}}, "must be true or false"),
        ({"hand": ["7S", "6S"]}, '"6S" is not a card'),
        ({"hand": ["7S"]}, "should hold 7 cards, not 1"),
        ({"hand": ["AS", *EXAMPLE["hand"][1:]]}, "AS is in two places"),
        ({"moves": ["0 pass", "2 hokm"]}, 'move 2, "2 hokm", cannot be made then'),
        ({"legal": ["AD"]}, '"AD" is not legal now'),
        ({"legal": []}, "seat 1 has no move to make"),
    ],
)
def test_a_bad_line_is_explained_and_the_next_is_answered(bot, line, complaint):
    bad = json.dumps(EXAMPLE | line) if isinstance(line, dict) else line
    status, moves, errors = bot([bad, json.dumps(EXAMPLE)], "normal")
    assert (status, moves) == (1, ["error", "7S"])
    assert errors.startswith("baloot bot: line 1: ")
    assert complaint in errors


def test_a_spoilt_view_is_refused_or_gets_a_legal_move(core):
    rng, answered = Random(2), 0
    for view in views(MAJLIS, seed=2, hands=20):
        fields, cards = json.loads(write_view(view)), rng.sample(DECK, 12)
        del fields["legal"]
        spoilt = {
            "hand": cards[: len(view.cards)],
            "face_up": cards[0],
            "announced": [rng.choices(["sira", "100", "400", "baloot"], k=rng.randrange(4)) for _ in SEATS],
            "shown": [[rng.sample(cards, rng.randrange(12))] for _ in SEATS],
            "score": [rng.randrange(400), rng.randrange(400)],
        }
        name = rng.choice(list(spoilt))
        fields[name] = rng.choice([spoilt[name]] * 20 + [None, 1.5, "", {}, [[[]]]])
        try:
            read = read_view(json.dumps(fields))
        except BadView:
            continue
        assert all(choose(read, level, think_ms=0.5, seed=0) in read.legal for level in Level)
        answered += 1
    assert answered > 200


@pytest.mark.parametrize("args", [["master"], ["easy", "--think", "-1"], ["easy", "--think", "nan"]])
def test_bad_arguments_are_refused(args):
    with pytest.raises(SystemExit, match="2"):
        main(args)

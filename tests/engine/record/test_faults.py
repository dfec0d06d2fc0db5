import json

import pytest

from .samples import DECK, LINE, PLAYED, error, hand, passed, record, reports

ODD_VALUES = [None, True, -1, 4, 1.5, 10**40, float("nan"), float("inf"), "", "3", "\ud800\x1b[2J", [[]], {}]


@pytest.mark.parametrize(
    ("contents", "words"),
    [
        ("", "empty"),
        ("hello", 'line 1, column 1: expecting value, but found "hello"'),
        (LINE[:-1], "stops before its end"),
        (LINE[:-1] + ",}", "remove the comma"),
        (LINE + LINE, "one a line"),
        ([record()], "must be a JSON object"),
        ({"hands": []}, '"format"'),
        ({"format": "baloot-record/1"}, '"hands"'),
        (record(format="baloot-record/2"), '"baloot-record/2" is unknown'),
        (record(hands={}), "must be a list"),
        (record(rules="majlis"), "must be a JSON object"),
        (record(rules={"preset": "belote"}), "classic or majlis"),
        (record(rules={"dubling": True}), 'no option "dubling"'),
        (record(rules={"ekka": True}), 'no option "ekka"'),
        (record(rules={"kawesh": 1}), "true or false"),
        (record(rules={"revision": 2}), "revision 2"),
        (record(rules={"revision": True}), "revision true"),
        (record(score=[0, 0, 0]), "two whole numbers"),
        (record(score=[-1, 0]), "two whole numbers"),
        (record(score=[True, 0]), "two whole numbers"),
        (LINE[:-1] + ', "score": [0, 1' + "0" * 5000 + "]}", "two whole numbers"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_fault_of_the_whole_record(contents, words):
    fault = error(contents)
    assert (fault["hand"], fault["move"]) == (None, None)
    assert words in fault["message"]


@pytest.mark.parametrize(
    ("contents", "number", "words"),
    [
        (record(passed(2), "hand"), 2, "must be a JSON object"),
        (record({"dealer": 3, "deck": DECK}), 1, '"moves"'),
        (record(hand(dealer=4)), 1, "a seat from 0 to 3"),
        (record(hand(dealer=True)), 1, "a seat from 0 to 3"),
        (record(hand(deck=DECK.replace("AS", ""))), 1, "A♠ is missing"),
        (record(hand(deck=DECK.replace("AS", "KS"))), 1, "K♠ is there 2 times, A♠ is missing"),
        (record(hand(deck=DECK.replace("AS", "6S"))), 1, '"6S"'),
        (record(hand(moves="0 pass")), 1, "must be a list"),
        (record(passed(3), hand()), 2, "seat 0 must deal"),
        (record(hand(), passed(0), score=[150, 0]), 2, "already won"),
        (record(score=[152, 0]), 1, "already won"),
        (record(passed(2), hand(moves=["0 pass"]), passed(0)), 2, "only the last hand may be unfinished"),
    ],
)
def test_a_fault_of_a_hand(contents, number, words):
    fault = error(contents)
    assert (fault["hand"], fault["move"]) == (number, None)
    assert words in fault["message"]


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        (["1 pass"], "seat 0 is to move"),
        (["0 pass", "1 ashkal"], "it may say pass, hokm, sun"),
        (["0 kawesh"], "seat 0 holds K♦"),
        ([*PLAYED[:8], "1 AS"], "seat 1 must follow diamonds: it holds 8♦"),
        ([*PLAYED, "2 pass"], "already over"),
        (["0 pass", "1 fold"], '"1 fold" is not a move'),
        (["pass"], "not a move"),
        (["-1 kawesh"], "not a move"),
        ([[0, "pass"]], "not a move"),
    ],
)
def test_a_fault_of_a_move(moves, words):
    fault = error(record(passed(2), hand(moves=moves)))
    assert (fault["hand"], fault["move"]) == (2, len(moves))
    assert words in fault["message"]


@pytest.mark.parametrize("odd", [*ODD_VALUES, "x" * 10_000], ids=lambda odd: ascii(odd)[:20])
def test_any_value_in_any_place_gives_a_short_printable_answer(odd):
    records = [
        odd,
        record(hands=[odd]),
        record(score=[odd, 0]),
        record(hand(moves=[odd])),
        record(rules={str(odd): True}),
        *(record(**{name: odd}) for name in ("format", "rules", "score", "hands")),
        *(record(rules={name: odd}) for name in ("preset", "revision", "doubling")),
        *(record(hand(**{name: odd})) for name in ("dealer", "deck", "moves")),
    ]
    answers = reports("\n".join(map(json.dumps, records)))
    messages = [answer["error"]["message"] for answer in answers if "error" in answer]
    assert len(answers) == len(records)
    assert len(messages) >= len(records) - 1  # a few of the values are right for one place
    assert all(message.isprintable() and len(message) < 200 for message in messages)

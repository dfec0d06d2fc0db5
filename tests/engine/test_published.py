"""A match that people played, and published scoring examples. They are kept outside the project."""

import json
from pathlib import Path

import pytest

from engine.record import Fault, replay
from engine.record.report import json_report
from engine.rules import MAJLIS, Contract, Takings, score_hand

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
TEAMS = {"buyers": 0, "defenders": 1, None: None}

pytestmark = pytest.mark.skipif(not DATA.is_dir(), reason="the data folder ../shared/data is absent")


def line_of(name, number):
    return json.loads((DATA / name).read_text(encoding="utf-8").splitlines()[number - 1])


@pytest.mark.parametrize("deal", range(1, 23))
def test_a_deal_of_the_real_match(deal):
    record = line_of("real-match.jsonl", deal)
    expected = record["expected"]
    if "error" in expected:
        with pytest.raises(Fault, match="must follow") as fault:
            replay(record)
        assert {"hand": fault.value.hand, "move": fault.value.move} == expected["error"]
    else:
        (hand,) = json.loads(json_report(replay(record)))["hands"]
        assert {name: hand[name] for name in expected} == expected


@pytest.mark.parametrize("number", range(1, 26))
def test_a_worked_example(number):
    example = line_of("worked-examples.jsonl", number)
    takings = Takings(
        Contract(example["mode"], 0, "S" if example["mode"] == "hokm" else None, example["level"]),
        tuple(example["card_points"]),
        projects=example["projects"],
        baloot=TEAMS[example["baloot"]],
        kaboot=TEAMS[example["kaboot"]],
    )
    result = score_hand(MAJLIS, takings)
    stated = [None if figure is None else result.points[t] for t, figure in enumerate(example["expected"])]
    assert stated == example["expected"]
    if "buyer_wins" in example:
        assert (result.winner == 0) == example["buyer_wins"]

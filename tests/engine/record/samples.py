"""A small record, and ways to run the command on a file's contents."""

import io
import json
import sys

from engine.record import replay
from engine.record.command import judge_file
from engine.record.report import json_report

from ..support import deck_for
from ..tables import HANDS

DECK = " ".join(deck_for(3, "JD", 0, HANDS))
MOVES = """
    0 hokm, 1 pass, 2 pass, 3 pass, 0 hokm:D, 1 pass, 3 pass,
    0 JD, 1 7D, 2 AD, 3 TD,  0 KD, 1 8D, 2 9D, 3 9C,  2 8H, 3 9H, 0 AH, 1 7H,  0 7S, 1 AS, 2 QS, 3 JS,
    1 AC, 2 8C, 3 TC, 0 7C,  1 KC, 2 QH, 3 JH, 0 QD,  0 8S, 1 JC, 2 TS, 3 KS,  2 TH, 3 KH, 0 9S, 1 QC
"""
PLAYED = [move.strip() for move in MOVES.split(",")]
COMMAND = [sys.executable, "-c", "from baloot_site.cli import main; raise SystemExit(main())", "replay"]


def hand(**fields):
    return {"dealer": 3, "deck": DECK, "moves": PLAYED} | fields


def passed(dealer):
    return hand(dealer=dealer, moves=[f"{(dealer + place) % 4} pass" for place in range(1, 9)])


def record(*hands, **fields):
    return {
        "format": "baloot-record/1",
        "rules": {"preset": "majlis"},
        "hands": list(hands or [hand()]),
    } | fields


LINE = json.dumps(record())
LAID_OUT = json.dumps(record(), indent=2)


def reports(contents):
    """What `--json` says of a file that holds these bytes, this text or this record."""
    if not isinstance(contents, bytes):
        contents = (contents if isinstance(contents, str) else json.dumps(contents)).encode()
    return [json.loads(json_report(outcome)) for outcome in judge_file(io.BytesIO(contents), replay)]


def error(contents):
    (report,) = reports(contents)
    return report["error"]

"""`baloot replay`: plays records through the rules and prints what came of each."""

import argparse
import io
import os
import sys
from collections.abc import Iterator, Sequence

from engine.rules.cards import SUIT_SIGNS

from .fault import Fault, quoted
from .layout import find_records
from .lines import read_lines
from .replay import Replay, replay
from .report import json_report
from .sheet import score_sheet

SOUND, FAULTY, UNREADABLE = 0, 1, 2

_SIGNS_TO_LETTERS = {ord(sign): suit for suit, sign in SUIT_SIGNS.items()}


def main(argv: Sequence[str]) -> int:
    """Takes the arguments after `baloot replay`, and returns the exit status."""
    parser = argparse.ArgumentParser(
        prog="baloot replay",
        description="Play match records through the rules, and print the score of each.",
        epilog="Exit status: 0 if every record is sound, 1 if any is not, 2 if the file cannot be read.",
    )
    parser.add_argument("file", metavar="FILE", help="one record, or many, one a line; - for standard input")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each record")
    args = parser.parse_args(argv)

    status = SOUND
    try:
        with _open(args.file) as file:
            for number, outcome in enumerate(replay_file(file), 1):
                if isinstance(outcome, Fault):
                    status = FAULTY
                gap = "\n" if number > 1 else ""
                if not _print(json_report(outcome) if args.json else gap + score_sheet(number, outcome)):
                    return UNREADABLE
    except OSError as error:
        print(f"baloot replay: cannot read {quoted(args.file, None)}: {error.strerror}", file=sys.stderr)
        return UNREADABLE
    return status


def replay_file(file: io.BufferedIOBase) -> Iterator[Replay | Fault]:
    """What came of each record in turn. Only one is in memory at a time."""
    empty = True
    for record in find_records(read_lines(file)):
        empty = False
        try:
            yield record if isinstance(record, Fault) else replay(record)
        except Fault as fault:
            yield fault
    if empty:
        yield Fault("the file is empty: it holds no record")


def _open(name: str) -> io.BufferedReader:
    return open(0, "rb", closefd=False) if name == "-" else open(name, "rb")  # noqa: PTH123


def _print(text: str) -> bool:
    """Prints in what the terminal can show. False if nothing more can be written."""
    try:
        try:
            print(text, flush=True)
        except UnicodeEncodeError:
            print(text.translate(_SIGNS_TO_LETTERS).encode("ascii", "backslashreplace").decode(), flush=True)
    except OSError as error:
        # Python would try the unwritten text again as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):  # `| head` has simply seen enough
            print(f"baloot replay: cannot write: {error.strerror}", file=sys.stderr)
        return False
    return True

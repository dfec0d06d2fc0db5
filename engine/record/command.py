"""`baloot replay`: plays records through the rules and prints what came of each."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from engine.rules.cards import SUIT_SIGNS

from .fault import Fault, quoted
from .layout import find_records
from .lines import read_lines
from .replay import replay
from .report import json_report
from .sheet import score_sheet

SOUND, FAULTY, UNREADABLE, UNPROVED = 0, 1, 2, 3

T = TypeVar("T")

_SIGNS_TO_LETTERS = {ord(sign): suit for suit, sign in SUIT_SIGNS.items()}


def main(argv: Sequence[str]) -> int:
    """Takes the arguments after `baloot replay`, and returns the exit status."""
    description = "Play match records through the rules, and print the score of each."
    return run("replay", description, argv, replay, json_report, score_sheet)


def run(
    name: str,
    description: str,
    argv: Sequence[str],
    judge: Callable[[object], T],
    as_json: Callable[[T | Fault], str],
    for_people: Callable[[int, T | Fault], str],
    is_proved: Callable[[T], bool] | None = None,
) -> int:
    """Any command that reads a file of records, judges each, and prints what came of it."""
    parser = argparse.ArgumentParser(
        prog=f"baloot {name}",
        description=description,
        epilog="Exit status: 0 if every record is sound, 1 if any is not, 2 if the file cannot be read"
        + (", 3 if all are sound but the server alone chose some decks." if is_proved else "."),
    )
    parser.add_argument("file", metavar="FILE", help="one record, or many, one a line; - for standard input")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each record")
    args = parser.parse_args(argv)

    status = SOUND
    try:
        with _open(args.file) as file:
            for number, outcome in enumerate(judge_file(file, judge), 1):
                if isinstance(outcome, Fault):
                    status = FAULTY
                elif status == SOUND and is_proved and not is_proved(outcome):
                    status = UNPROVED
                gap = "\n" if number > 1 else ""
                if not _print(as_json(outcome) if args.json else gap + for_people(number, outcome), name):
                    return UNREADABLE
    except OSError as error:
        print(f"baloot {name}: cannot read {quoted(args.file, None)}: {error.strerror}", file=sys.stderr)
        return UNREADABLE
    return status


def judge_file(file: io.BufferedIOBase, judge: Callable[[object], T]) -> Iterator[T | Fault]:
    """What came of each record in turn. Only one is in memory at a time."""
    empty = True
    for record in find_records(read_lines(file)):
        empty = False
        try:
            yield record if isinstance(record, Fault) else judge(record)
        except Fault as fault:
            yield fault
    if empty:
        yield Fault("the file is empty: it holds no record")


def _open(name: str) -> io.BufferedReader:
    return open(0, "rb", closefd=False) if name == "-" else open(name, "rb")  # noqa: PTH123


def _print(text: str, name: str) -> bool:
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
            print(f"baloot {name}: cannot write: {error.strerror}", file=sys.stderr)
        return False
    return True

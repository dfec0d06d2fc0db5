"""One record or many, bad lines among good ones, and the limits."""

import io
import json
import tracemalloc

import pytest

from engine.record import Fault, layout, lines, replay
from engine.record.command import judge_file

from .samples import LAID_OUT, LINE, error, hand, passed, record, reports

BAD_LINES = ["oops", "{", LINE[:-1], LINE[:40], '{"hands": [', "[1, 2]", '"', "\x00\x01", "[" * 5000]


def soundness(text):
    return ["error" not in report for report in reports(text)]


class Endless(io.RawIOBase):
    """A stream that repeats some text for ever, after a start."""

    def __init__(self, text, start=""):
        self.text, self.left, self.given = text.encode(), start.encode(), 0

    def readable(self):
        return True

    def readinto(self, buffer):
        self.left = self.left or self.text
        count = min(len(buffer), len(self.left))
        buffer[:count], self.left = self.left[:count], self.left[count:]
        self.given += count
        return count


@pytest.mark.parametrize(
    "text",
    [
        LAID_OUT,
        json.dumps(record(), indent=0),
        LINE.replace('"hands": [', '"hands": [\n').replace("}]}", "}\n]}"),
        LINE[:-1] + f', "before":\n{LINE}\n}}',
    ],
    ids=["indented", "flush left", "a hand a line", "another record inside"],
)
def test_one_record_laid_out_in_any_way(text):
    assert reports(text) == reports(LINE)


@pytest.mark.parametrize("bad", BAD_LINES, ids=lambda line: ascii(line[-12:]))
def test_a_bad_line_gives_one_error_in_its_place(bad):
    assert soundness(f"\n\n{bad}\n{LINE}") == [False, True]  # a file that begins with a NUL is UTF-16
    assert soundness(f"{LINE}\n{bad}\n{LINE}\n{bad}") == [True, False, True, False]
    assert soundness(f"\n\n{bad}\n\n{bad}\n{LINE}\n{LINE}\n") == [False, False, True, True]


def test_a_file_of_only_bad_lines():
    assert soundness("one\ntwo\n") == [False, False]
    assert soundness(f"{LINE[:-1]}\n{LINE[:-1]}\n") == [False, False]


@pytest.mark.parametrize(
    "text",
    [
        LAID_OUT[:-1],
        LAID_OUT[1:],
        "x" + LAID_OUT,
        LAID_OUT + "}",
        LAID_OUT.replace('"0 JD",', '"0 JD"'),
        LAID_OUT.replace('"', "“"),
        f'{{"format": "baloot-record/1", "hands": [\n{json.dumps(passed(2))}\n{json.dumps(hand())}\n]}}',
    ],
    ids=["no end", "no start", "a stray start", "a stray end", "no comma", "curly quotes", "a hand a line"],
)
def test_a_broken_record_over_many_lines_gives_one_error(text):
    assert error(text)["message"].startswith("this is not JSON at line ")


def test_an_error_names_its_line_in_the_file():
    assert "line 4, column 1" in reports(f"\n{LINE}\n\noops")[1]["error"]["message"]
    assert "line 4, column 12" in error("\n" + LAID_OUT.replace('"rules": {', '"rules": ?'))["message"]


def test_the_limit_on_nesting():
    def nested(depth):
        return LINE[:-1] + ', "x": ' + "[" * (depth - 1) + "]" * (depth - 1) + "}"

    assert soundness(nested(100)) == [True]
    for depth in (101, 100_000):
        assert "limit of 100 levels" in error(nested(depth))["message"]


def test_the_limit_on_length():
    longest = LINE.ljust(lines.MAX_CHARACTERS)
    assert soundness(f"{longest} \n{longest}\n{longest * 2}\n{LINE}") == [False, True, False, True]


@pytest.mark.parametrize("text", ["x" * 5000, '"x",' * 1000 + "\n"], ids=["one line", "many lines"])
def test_an_endless_record_is_refused_at_the_limit(text):
    stream = Endless(text, start='{"format": [')
    fault = next(judge_file(io.BufferedReader(stream), replay))
    assert "limit of 4,000,000 characters" in str(fault)
    assert stream.given < 1.1 * lines.MAX_CHARACTERS


@pytest.mark.parametrize("start", ["", "{\n"], ids=["clean", "after a bad first line"])
def test_memory_stays_flat(start, monkeypatch):
    monkeypatch.setattr(layout, "MAX_CHARACTERS", 50_000)
    line = json.dumps(record(passed(3), padding="x" * 8000)) + "\n"

    def peak(records):
        outcomes = judge_file(io.BufferedReader(Endless(line, start)), replay)
        tracemalloc.start()
        try:
            assert sum(isinstance(next(outcomes), Fault) for _ in range(records)) == bool(start)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    # Python keeps a bounded stock of spare tuples, so allow a little, but far less than was read.
    assert peak(600) - peak(100) < 500 * len(line) / 8

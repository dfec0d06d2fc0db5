import json
import os
import subprocess
import sys

import pytest

from engine.record.command import main

from .samples import COMMAND, LINE, PLAYED, hand, passed, record, reports

REVOKE = json.dumps(record(hand(moves=[*PLAYED[:8], "1 AS"])))


@pytest.fixture
def saved(tmp_path):
    def save(text):
        file = tmp_path / "مباراة 1.json"
        file.write_text(text, encoding="utf-8")
        return str(file)

    return save


def run(*args, command=COMMAND, stdin=b"", **environment):
    return subprocess.run([*command, *args], input=stdin, capture_output=True, env=os.environ | environment)


@pytest.mark.parametrize(
    ("text", "status"), [(f"{LINE}\n{LINE}", 0), (f"{REVOKE}\n{LINE}", 1)], ids=["0", "1"]
)
def test_a_line_of_json_for_each_record_and_the_exit_status(saved, capsys, text, status):
    assert main([saved(text), "--json"]) == status
    assert [json.loads(line) for line in capsys.readouterr().out.splitlines()] == reports(text)


@pytest.mark.parametrize("name", ["missing.json", "."])
def test_a_file_that_cannot_be_read(tmp_path, capsys, name):
    assert main([str(tmp_path / name), "--json"]) == 2
    printed = capsys.readouterr()
    assert not printed.out
    assert printed.err.startswith("baloot replay: cannot read ")


def test_the_score_sheet(saved, capsys):
    unfinished = record(passed(2), hand(), hand(dealer=0, moves=[]), score=[40, 62])
    won = record(rules={"preset": "majlis", "kawesh": False}, score=[140, 0])
    assert main([saved(f"{json.dumps(unfinished)}\n{REVOKE}\n{json.dumps(won)}")]) == 1
    assert capsys.readouterr().out == SHEET


SHEET = """\
Record 1: majlis rules. Figures are team 0 (seats 0 and 2) : team 1.

Hand  Game                   Buyer   Card points   Points      Score    Notes
      Carried over                                            40 : 62
   1  Passed out                                              40 : 62
   2  Hokm ♦                 seat 0   125 : 37     14 : 9     54 : 71   team 0: Baloot; team 1: 50

The match is not over, at 54 : 71. Seat 1 is to move: pass, hokm, sun.

Record 2, hand 1, move 9: seat 1 must follow diamonds: it holds 8♦

Record 3: majlis rules, kawesh off. Figures are team 0 (seats 0 and 2) : team 1.

Hand  Game                   Buyer   Card points   Points      Score    Notes
      Carried over                                           140 : 0
   1  Hokm ♦                 seat 0   125 : 37     14 : 9    154 : 9    team 0: Baloot; team 1: 50

Team 0 wins the match, 154 to 9.
"""


def test_standard_input_in_utf_16():
    done = run("-", "--json", stdin=LINE.replace("TD", "10♦").encode("utf-16"))
    assert (done.returncode, [json.loads(done.stdout)]) == (0, reports(LINE))


def test_a_terminal_without_suit_signs_gets_letters():
    done = run("-", stdin=f'{REVOKE}\n"بلوت"'.encode(), PYTHONIOENCODING="cp1252")
    assert (done.returncode, done.stderr) == (1, b"")
    assert b"it holds 8D" in done.stdout


def test_a_closed_pipe_ends_it_quietly(saved):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, saved(LINE)], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (2, b"")


def test_it_loads_neither_django_nor_numba(saved):
    done = run(saved(LINE), command=[sys.executable, "-X", "importtime", *COMMAND[1:]])
    loaded = {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.decode().splitlines()}
    assert done.returncode == 0
    assert "engine" in loaded
    assert not loaded & {"django", "numba"}

import os
import re
import shlex
import sys
from pathlib import Path
from select import select

import pytest

from engine.arena.command import main

YARDSTICK = Path(__file__).resolve().parents[3] / "benchmarks" / "yardstick.py"


def python(code):
    return shlex.join([sys.executable, "-c", code])


@pytest.fixture
def arena(capfd):
    def run(*args):
        status = main(["--deals", "6", "--matches", "0", "--jobs", "1", *args])
        return status, *capfd.readouterr()

    return run


def test_a_player_draws_with_itself_since_both_sides_get_the_same_cards(arena):
    status, out, _ = arena("normal", "normal", "--matches", "2", "--preset", "majlis")
    assert status == 0
    assert "Margin for A: +0.00 ± 0.00 game points a played hand (6 deals from both sides" in out
    assert "Matches won by A: 1 of 2, 50.0% (9.5% to 90.5%)" in out
    assert re.search(r"Time a move, normal: mean [\d.]+ ms, p99 [\d.]+ ms", out)


def test_a_command_plays_as_its_level_does_on_any_number_of_jobs(arena):
    normal = python("from engine.bots.command import main; main(['normal'])")
    by_level, by_command = arena("normal", "easy"), arena(normal, "easy", "--jobs", "2")
    assert re.search("Margin.*", by_level[1])[0] == re.search("Margin.*", by_command[1])[0]


def test_a_side_can_have_another_partner(arena):
    yardstick = shlex.join([sys.executable, str(YARDSTICK)])
    status, out, _ = arena("normal", yardstick, "--partner-a", yardstick, "--preset", "majlis")
    assert status == 0
    assert f"A: normal, with {yardstick} as partner" in out


@pytest.mark.parametrize(
    ("rival", "fault"),
    [
        (python("raise SystemExit(3)"), "died, with exit status 3"),
        (python("input(); print('AS')"), "cheated: it answered 'AS'"),
        (python("import os\nwhile True: os.write(1, b'x' * 999)"), "cheated"),
        ("exprt", "is not easy, normal, expert or a command that starts"),
        ("'", "is not easy, normal, expert or a command that starts"),
    ],
    ids=["dies", "cheats", "babbles", "misspelt", "unquoted"],
)
def test_a_foul_is_named(arena, rival, fault):
    status, _, errors = arena("easy", rival)
    assert status == 1
    assert f'baloot arena: "{rival}" {fault}' in errors


def test_a_player_that_hangs_is_named_and_ended_with_all_that_it_started(arena, tmp_path):
    os.mkfifo(alive := tmp_path / "alive")
    with open(os.open(alive, os.O_RDONLY | os.O_NONBLOCK)) as held:  # noqa: PTH123
        rival = f"sh -c 'exec 3>{alive}; read view; echo pass; sleep 100 & sleep 100'"
        status, _, errors = arena("easy", rival, "--timeout", "0.1")
        assert select([held], [], [], 60)[0]  # at its end, which comes when nobody holds it open
    assert status == 1
    assert f'"{rival}" hung' in errors


@pytest.mark.parametrize("args", [["--matches", "3"], ["--deals", "0"], ["--jobs", "0"], ["--deals", "x"]])
def test_bad_arguments_are_refused(arena, args):
    with pytest.raises(SystemExit, match="2"):
        arena("easy", "easy", *args)

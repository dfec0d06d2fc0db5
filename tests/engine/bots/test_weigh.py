from itertools import islice
from statistics import fmean

import pytest

from engine.bots import expert, weigh
from engine.bots.expert import Worth, about_equal
from engine.rules import CLASSIC, MAJLIS

from .positions import asked, to_play, views


@pytest.fixture(autouse=True)
def _briefly(core, monkeypatch):
    monkeypatch.setattr(expert, "MS_AN_EFFORT", 3)


def test_every_legal_move_is_weighed_against_the_best():
    for view in views(MAJLIS, seed=1, hands=3):
        worths = weigh(view)
        best = max(worth.points for worth in worths.values())
        assert set(worths) == set(view.legal)
        assert all(worth.loss == pytest.approx(best - worth.points) for worth in worths.values())
        assert all(worth.error >= 0 for worth in worths.values())
        assert any(worth.loss == worth.error == 0 for worth in worths.values())


def test_a_seed_fixes_the_figures_and_effort_narrows_them():
    view = asked("JH 9H AS 7D 8C", "7H")
    assert weigh(view, seed=1) == weigh(view, seed=1) != weigh(view, seed=2)
    assert weigh(view, effort=8)["sun"].error < weigh(view)["sun"].error


def test_the_error_is_about_how_far_two_seeds_disagree():
    strays = []
    for view in islice(views(CLASSIC, seed=2, hands=8), 0, None, 2):
        one, other = weigh(view, seed=1), weigh(view, seed=2)
        if any(one[move].loss == other[move].loss == 0 for move in one):
            errors = {move: (one[move].error ** 2 + other[move].error ** 2) ** 0.5 for move in one}
            strays += [abs(one[m].loss - other[m].loss) / errors[m] for m in one if errors[m] > 0.01]
    assert 0.5 < fmean(strays) < 1.3  # 0.8 for a true standard error


def test_a_ten_thrown_under_the_opponents_ace_is_a_clear_loss():
    worths = weigh(to_play("TS 8S 7S 9H 8D 9D 7C 8C", "AS"), effort=4)
    assert worths["TS"].loss > 1 + 2 * worths["TS"].error
    assert worths["7S"] == worths["8S"]


def test_kawesh_scores_nothing_and_beats_buying_on_nothing():
    worths = weigh(asked("7S 8S 9H 7D 8C", "KH", rules=MAJLIS), effort=4)
    assert worths["kawesh"].loss == worths["kawesh"].points == 0
    assert worths["sun"].loss > 10


def test_a_move_is_called_equal_only_where_that_is_sure():
    worths = {
        "AS": Worth(9, 0, 0),
        "KH": Worth(8.9, 0.1, 0.1),
        "7D": Worth(8.9, 0.1, 1),
        "8C": Worth(5, 4, 0),
    }
    assert [about_equal(worths, move) for move in (*worths, "sawa")] == ["KH", "AS", None, None, None]

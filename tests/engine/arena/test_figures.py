from random import Random

from engine.arena.bouts import MOST_HANDS, Bout, Outcome, fight
from engine.arena.figures import margin, share_won
from engine.bots import rule_of_thumb
from engine.rules import CLASSIC


def test_the_margins_interval_holds_the_truth_95_times_in_100():
    rng, held = Random(1), 0
    for _ in range(400):
        played = rng.choices([0, 1, 2], [1, 1, 8], k=100)
        mean, error = margin([Outcome(False, round(rng.gauss(3 * n, 10 * n)), n, 0, []) for n in played])
        held += abs(mean - 3) < error
    assert 368 <= held <= 392


def test_winning_every_match_of_a_few_proves_little():
    share, least, most = share_won([Outcome(True, 0, 20, 2, [])] * 5)
    assert (share, round(least, 2), round(most, 2)) == (1, 0.72, 1)


def test_each_player_sits_on_both_sides_opposite_its_partner():
    seats = [set() for _ in range(4)]

    def noting(place):
        return lambda view: seats[place].add(view.seat) or rule_of_thumb(view)

    fight(Bout(CLASSIC, 0, 0, is_match=True), [noting(place) for place in range(4)])
    assert seats == [{0, 1}, {0, 1}, {2, 3}, {2, 3}]


def test_a_match_in_which_nobody_ever_buys_is_drawn():
    outcome = fight(Bout(CLASSIC, 0, 0, is_match=True), [lambda view: "pass"] * 4)
    assert (outcome.played, outcome.won) == (0, 1)
    assert len(outcome.seconds[0]) == 4 * MOST_HANDS

import pytest

from games.models import MadeBy
from games.stats.outcomes import LEAVER_TURNS
from tests.support.tables import new_player

from .logs import career, counted, four, missed, outcomes

pytestmark = pytest.mark.django_db

ALL_PLAY = [(seat, MadeBy.PERSON) for seat in range(4)]


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        ({}, "won lost won lost"),
        ({"winner": 1, "conceded": True}, "lost won lost won"),
        ({"left": {1: 5}}, "won left won excused"),
        ({"left": {0: 5}}, "left lost won lost"),
        ({"left": {1: 5, 3: 9}}, "won left won left"),
        ({"turns": missed(1, LEAVER_TURNS - 1)}, "won lost won lost"),
        ({"turns": missed(1, LEAVER_TURNS - 2) + missed(1, 2, MadeBy.CLOCK)}, "won left won excused"),
        ({"turns": missed(1, 20, MadeBy.SAWA) + missed(1, 20, MadeBy.LAST_CARD)}, "won lost won lost"),
    ],
)
def test_a_leaver_takes_the_loss_and_the_partner_does_not(log, expected):
    assert outcomes(counted(four(), **log)) == expected


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        ({"left": {0: 30, 1: 20, 2: 31, 3: 25}}, "won left won excused"),
        ({"left": {3: 8}, "turns": ALL_PLAY + missed(0, 2)}, "left won excused won"),
        ({"left": {3: 8}, "turns": missed(0, 2) + ALL_PLAY}, "won excused won left"),
        ({"left": {0: 8, 1: 8}}, "left left abandoned abandoned"),
        ({"turns": ALL_PLAY}, "abandoned abandoned abandoned abandoned"),
    ],
)
def test_whoever_broke_up_an_abandoned_quick_match_forfeits_it(log, expected):
    assert outcomes(counted(four(), winner=None, matchmade=True, **log)) == expected


def test_an_abandoned_match_among_friends_counts_for_nobody():
    players = four()
    assert outcomes(counted(players, winner=None, left={0: 3})) == "abandoned abandoned abandoned abandoned"
    assert [career(player).matches for player in players] == [0, 0, 0, 0]


@pytest.mark.parametrize("matchmade", [False, True])
def test_an_abandoned_match_alone_counts_for_nothing(matchmade):
    match = counted([new_player(), None, None, None], winner=None, left={0: 3}, matchmade=matchmade)
    assert outcomes(match) == "abandoned"


def test_a_newcomer_answers_only_for_their_own_turns():
    match = counted(four(), left={1: 0}, turns=missed(1, 20), joined=[(1, new_player(), 20)])
    assert outcomes(match) == "won left lost won lost"

import pytest
from openskill.models import PlackettLuce

from games.stats.models import Rating
from games.stats.ratings import UNRATED, rating_of

from .logs import counted, four, registered

pytestmark = pytest.mark.django_db


def directions(players):
    return "".join("=+-"[(rating_of(p.pk) > UNRATED) - (rating_of(p.pk) < UNRATED)] for p in players)


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        ({"winner": 0}, "+-+-"),
        ({"winner": 1}, "-+-+"),
        ({"winner": 0, "left": {1: 4}}, "+-+="),
        ({"winner": 0, "left": {0: 4}}, "--+-"),
        ({"winner": None, "left": {2: 4, 0: 6}}, "=+-+"),
        ({"winner": None}, "===="),
    ],
)
def test_each_rating_moves_by_its_players_own_outcome(log, expected):
    players = four(registered)
    counted(players, rated=True, **log)
    assert directions(players) == expected


def test_an_unrated_match_moves_no_rating():
    players = four(registered)
    counted(players, matchmade=True)
    assert directions(players) == "===="
    assert not Rating.objects.exists()


def test_ratings_are_those_of_openskill():
    players, model = [*four(registered), registered()], PlackettLuce()
    skills = {player: model.rating() for player in players}
    for turn, winner in enumerate([0, 1, 1, 0, 0, 1]):
        seated = (players * 3)[turn : turn + 4]
        counted(seated, winner, rated=True)
        teams = seated[0::2], seated[1::2]
        after = model.rate(
            [[skills[player] for player in team] for team in teams], ranks=[winner, 1 - winner]
        )
        skills.update(zip(teams[0] + teams[1], after[0] + after[1], strict=True))

    for player, skill in skills.items():
        rating = Rating.objects.get(player=player)
        assert (rating.mu, rating.sigma) == pytest.approx((skill.mu, skill.sigma))


def test_a_first_win_is_a_small_gap():
    players = four(registered)
    counted(players, rated=True)
    assert 0 < rating_of(players[0].pk) - UNRATED < 150

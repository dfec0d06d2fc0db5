from datetime import timedelta

import pytest
from openskill.models import PlackettLuce

from games.models import MadeBy
from games.stats import weights
from games.stats.counting import count_finished
from games.stats.models import Rating
from games.stats.ratings import UNRATED, ranked, rating_of
from games.stats.recounting import rebuild

from .logs import bought, counted, every_figure, four, log_match, missed, outcomes, registered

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
        ({"winner": None, "left": {2: 4, 0: 6}}, "==-="),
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


def test_ratings_are_those_of_openskill(monkeypatch):
    monkeypatch.setattr(weights, "REMEMBERED", timedelta())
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


@pytest.mark.parametrize(("hands", "expected"), [(2, "=-=-"), (3, "+-+-")])
def test_a_match_that_was_barely_played_gives_its_winners_nothing(hands, expected):
    players = four(registered)
    for _ in range(5):
        counted(players, rated=True, conceded=True, results=[bought("sun", 0, 0)] * hands)
    assert (directions(players), ranked().count()) == (expected, 4 * (hands == 3))


def test_meeting_the_same_people_gives_less_and_less_and_a_rebuild_agrees():
    players = four(registered)
    for _ in range(5):
        counted(players, rated=True)
    gains = list(players[0].results.order_by("pk").values_list("rating_change", flat=True))
    assert gains == sorted(gains, reverse=True)
    assert gains[-1] < gains[0] / 5
    before = every_figure()
    rebuild()
    assert every_figure() == before


def test_a_pair_that_came_together_loses_together():
    match = log_match(four(registered), rated=True, left={1: 4})
    match.participants.filter(seat__in=(1, 3)).update(chose_partner=True)
    count_finished()
    assert outcomes(match) == "won left won lost"


@pytest.mark.parametrize(("among_strangers", "outcome"), [(False, "won"), (True, "left")])
def test_a_phone_call_is_forgiven_among_friends(among_strangers, outcome):
    match = counted(four(), matchmade=among_strangers, turns=[*missed(0, 20), (0, MadeBy.PERSON)])
    assert outcomes(match).split()[0] == outcome

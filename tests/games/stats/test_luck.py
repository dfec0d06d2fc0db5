from collections import Counter
from itertools import combinations
from math import comb

import pytest

from engine.rules import DECK
from games.stats.luck import HANDS, ODDS, dealt_feats, luck_of
from games.stats.models import Career, PlayerResult
from games.stats.recounting import rebuild
from tests.engine.support import deck_for
from tests.support.page import text_of

from .logs import bought, career, counted, four

#: Seat 1 is dealt two Aces, a Jack and a Sira. The face-up Ace and its last three cards must not count.
LUCKY = deck_for(0, "AD", 1, {1: "AS AH JC TC 9C AD AC JS"})


@pytest.fixture(scope="module")
def every_hand():
    """How many of all the hands of five have each number of Aces, Jacks and projects."""
    counts = Counter(tuple(dealt_feats(five).values()) for five in combinations(DECK, 5))
    found = {name: Counter() for name in ODDS}
    for (_hand, *figures), hands in counts.items():
        for name, figure in zip(ODDS, figures, strict=True):
            found[name][figure] += hands / comb(32, 5)
    return found


@pytest.mark.parametrize("name", ODDS)
def test_the_odds_are_exact(every_hand, name):
    mean = sum(figure * chance for figure, chance in every_hand[name].items())
    variance = sum((figure - mean) ** 2 * chance for figure, chance in every_hand[name].items())
    assert ODDS[name] == pytest.approx((mean, variance))


@pytest.mark.parametrize("name", ["aces", "projects"])
def test_about_19_players_in_20_fall_in_the_range(every_hand, name):
    chances = {0: 1.0}
    for hands in range(1, 301):
        before, chances = chances, Counter()
        for total, so_far in before.items():
            for figure, chance in every_hand[name].items():
                chances[total + figure] += so_far * chance
        luck = luck_of({HANDS: hands})[name]
        inside = sum(chances[total] for total in range(luck.low, luck.high + 1))
        assert 0.94 < inside < (0.99 if hands > 100 else 1.01), hands


def test_the_first_five_cards_of_every_hand_count_even_an_unfinished_one(client_for):
    players = four()
    counted(players, results=[bought("sun", 1, 1)] * 9, deck=LUCKY)
    luck = luck_of(career(players[1]).feats)
    assert [(one.dealt, one.verdict) for one in luck.values()] == [
        (20, "above"),
        (10, "usual"),
        (10, "above"),
    ]
    assert luck_of(career(players[2]).feats)["aces"].verdict == "below"
    page = client_for().get(f"/p/{players[1].slug}/").text
    assert "Aces 20 More than usual Expected 6.2, usually 2 to 11" in text_of(page)
    assert "Hands dealt: 10." in page
    assert 'cx="97' in client_for(language="ar").get(f"/p/{players[1].slug}/").text


def test_a_rebuild_fills_in_matches_that_were_counted_without_luck(client_for):
    players = four()
    counted(players, deck=LUCKY)
    for model in (PlayerResult, Career):
        model.objects.update(feats={})
    assert "data-luck" not in client_for().get(f"/p/{players[1].slug}/").text
    rebuild()
    assert luck_of(career(players[1]).feats)["aces"].dealt == 2

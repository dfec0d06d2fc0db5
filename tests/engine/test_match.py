import pytest

from engine.rules import CLASSIC, DECK, HOUSE_OPTIONS, MAJLIS, Match, Rules, changed_options, house_rules

from .support import deck_for
from .tables import EIGHT_PASSES, after

ALL_TRUMPS = deck_for(3, "JD", 0, {0: "7D 8D 9D TD QD KD AD"})
HOKM = "0 hokm, 1 pass, 2 pass, 3 pass,"


def finished(match):
    while (seat := match.hand.turn) is not None:
        match = match.after(seat, match.hand.legal(seat)[0])
    return match


@pytest.mark.parametrize(
    ("score", "winner"),
    [((151, 0), None), ((152, 0), 0), ((151, 152), 1), ((160, 170), 1), ((152, 152), None)],
)
def test_a_team_wins_with_152_and_the_lead(score, winner):
    assert Match(CLASSIC, score).winner == winner


def test_a_played_hand_adds_its_points_and_moves_the_deal_on():
    match = finished(after(Match(CLASSIC, (10, 20)).dealt(3, ALL_TRUMPS), HOKM))
    assert match.score == (10 + 25 + 10 + 2 + 2, 20)  # Kaboot, 100, Sira and Baloot
    assert match.next_dealer == 0


def test_a_passed_hand_moves_the_deal_on():
    assert after(Match(CLASSIC).dealt(3, DECK), EIGHT_PASSES).next_dealer == 0


def test_after_kawesh_the_same_seat_deals_again():
    match = Match(MAJLIS).dealt(3, deck_for(3, "JD", 0, {2: "7S 8S 9H 7C 9C"}))
    assert after(match, "2 kawesh").next_dealer == 3


@pytest.mark.parametrize("score", [(0, 151), (200, 200)])
def test_gahwa_wins_the_match_from_any_score(score):
    gahwa = HOKM + "0 hokm:D, 1 double, 0 triple, 1 four, 0 gahwa"
    assert finished(after(Match(MAJLIS, score).dealt(3, ALL_TRUMPS), gahwa)).winner == 0


@pytest.mark.parametrize(
    ("match", "message"),
    [
        (Match(CLASSIC).dealt(3, DECK), "not finished"),
        (Match(CLASSIC, (152, 0)), "already won"),
        (after(Match(CLASSIC).dealt(3, DECK), EIGHT_PASSES), "seat 0 must deal"),
    ],
)
def test_when_a_hand_may_not_be_dealt(match, message):
    with pytest.raises(ValueError, match=message):
        match.dealt(1, DECK)


def test_the_house_options_of_each_preset():
    assert Rules() == CLASSIC
    assert [option for option in HOUSE_OPTIONS if getattr(CLASSIC, option)] == []
    assert [option for option in HOUSE_OPTIONS if getattr(MAJLIS, option)] == ["doubling", "kawesh"]


def test_a_table_changes_house_options_and_nothing_else():
    assert changed_options(house_rules("majlis", doubling=True, kawesh=False)) == {"kawesh": False}
    with pytest.raises(ValueError, match="not a house option: ekka"):
        house_rules("classic", ekka=True)

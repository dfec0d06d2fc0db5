import pytest

from engine.rules import CLASSIC, MAJLIS, seat_view
from engine.rules.projects import best_projects, find_projects

from .support import cards
from .tables import HANDS, after, bought


def contest(hands, rules=CLASSIC, trump="D", dealer=3):
    return find_projects(rules, tuple(cards(hands.get(seat, "")) for seat in range(4)), dealer, trump)


def counting(projects):
    return [seat for seat in range(4) if projects.counted[seat]]


@pytest.mark.parametrize(
    ("held", "trump", "projects"),
    [
        ("AS AH AD AC", None, ["400: AS AH AD AC"]),
        ("AS AH AD AC", "D", ["100: AS AH AD AC"]),
        ("KS KH KD KC", None, ["100: KS KH KD KC"]),
        ("QS QH QD QC", "D", ["100: QS QH QD QC"]),
        ("JS JH JD JC", "D", ["100: JS JH JD JC"]),
        ("TS TH TD TC", None, ["100: TS TH TD TC"]),
        ("9S 9H 9D 9C 7S 7H 7D 7C", "D", []),
        ("QS JS TS 9S 8S", None, ["100: QS JS TS 9S 8S"]),
        ("TS 9S 8S 7S", None, ["50: TS 9S 8S 7S"]),
        ("AS KS QS", None, ["sira: AS KS QS"]),
        ("AS TS KS JD 9D AD", "D", []),  # runs ignore the order of play
        ("AS 7S 8S KH QD JC", None, []),
        # No card counts twice, and the set worth most is held.
        ("AS KS QS JS TS 9S", None, ["100: AS KS QS JS TS"]),
        ("AS KS QS JS TS 9S 8S 7S", None, ["100: AS KS QS JS TS", "sira: 9S 8S 7S"]),
        ("KS KH KD KC QS JS", None, ["100: KS KH KD KC"]),
        ("KS KH KD KC QS JS TS 9S", None, ["100: KS KH KD KC", "50: QS JS TS 9S"]),
        ("AS AH AD AC KS KH KD KC", None, ["400: AS AH AD AC", "100: KS KH KD KC"]),
        ("9H 8H 7H AS KS QS", None, ["sira: AS KS QS", "sira: 9H 8H 7H"]),
        # Between sets of equal worth, the better best project, then the better next.
        ("AS KS QS JS TS QH QD QC", None, ["100: AS KS QS JS TS"]),
        ("KS QS JS TS 9S 8S 7S", None, ["100: KS QS JS TS 9S"]),
    ],
)
def test_what_a_seat_holds(held, trump, projects):
    assert [f"{p.kind}: {' '.join(p.cards)}" for p in best_projects(cards(held), trump)] == projects


@pytest.mark.parametrize(
    ("better", "worse", "trump"),
    [
        ("AS AH AD AC", "KS QS JS TS 9S", None),
        ("JS TS 9S 8S 7S", "AS AH AD AC", "D"),
        ("AS AH AD AC", "KS KH KD KC", "D"),
        ("KS KH KD KC", "QS QH QD QC", None),
        ("QS QH QD QC", "JS JH JD JC", "D"),
        ("JS JH JD JC", "TS TH TD TC", None),
        ("TS TH TD TC", "AS KS QS JS", None),
        ("TS 9S 8S 7S", "AH KH QH AC KC QC", None),
        ("JS TS 9S", "TD 9D 8D", "D"),
        ("QS JS TS 9S 8S", "JH TH 9H 8H 7H", None),
    ],
)
def test_the_better_project_wins_even_from_a_later_seat(better, worse, trump):
    assert counting(contest({0: worse, 1: better}, trump=trump)) == [1]


@pytest.mark.parametrize(("dealer", "winner"), [(3, 0), (0, 1)])
def test_a_tie_goes_to_the_earlier_seat_even_against_trumps(dealer, winner):
    assert counting(contest({0: "AS KS QS", 1: "AD KD QD"}, dealer=dealer)) == [winner]


def test_the_winning_team_counts_both_its_seats_and_the_other_nothing():
    projects = contest({0: "AS KS QS JS", 1: "KH QH JH TH", 2: "9C 8C 7C", 3: "AC KC QC"})
    assert counting(projects) == [0, 2]


@pytest.mark.parametrize(
    ("hands", "trump", "classic", "majlis"),
    [
        ({1: "KD QD"}, "D", 1, 1),
        ({1: "KD QD"}, "S", None, None),
        ({1: "KD QD"}, None, None, None),
        ({1: "KD", 3: "QD"}, "D", None, None),
        ({1: "AD KD QD JD TD"}, "D", 1, 1),
        ({0: "AS KS QS JS", 1: "AD KD QD"}, "D", 1, 1),
        ({1: "KS KH KD KC QD"}, "D", 1, None),
        ({1: "QS QH QD QC KD"}, "D", 1, None),
        ({0: "AS AH AD AC", 1: "KS KH KD KC QD"}, "D", 1, 1),  # the four Kings are not counted
    ],
)
def test_who_has_the_baloot(hands, trump, classic, majlis):
    assert contest(hands, CLASSIC, trump).baloot == classic
    assert contest(hands, MAJLIS, trump).baloot == majlis


def test_kinds_are_announced_with_a_first_card_and_counted_cards_shown_after_the_trick():
    hand = bought(CLASSIC, "hokm", HANDS)
    assert seat_view(hand, 2).announced == ((), (), (), ())
    assert seat_view(after(hand, "0 7S"), 2).announced == (("sira", "sira"), (), (), ())
    view = seat_view(after(hand, "0 7S, 1 AS, 2 TS"), 2)
    assert (view.announced, view.shown) == ((("sira", "sira"), ("50",), (), ()), ((), (), (), ()))
    shown = seat_view(after(hand, "0 7S, 1 AS, 2 TS, 3 JS"), 2).shown
    assert shown == ((), (cards("AC KC QC JC"),), (), ())


def test_baloot_is_announced_with_the_second_of_its_cards():
    hand = after(bought(CLASSIC, "hokm", HANDS), "0 KD, 1 7D, 2 AD, 3 TD, 2 9D, 3 9C, 0 JD, 1 8D")
    assert seat_view(hand, 1).announced[0] == ("sira", "sira")
    assert seat_view(after(hand, "0 QD"), 1).announced[0] == ("sira", "sira", "baloot")

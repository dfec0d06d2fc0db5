"""Team 0 buys, so every pair is (buyers, defenders)."""

import pytest

from engine.rules import CLASSIC, MAJLIS, Contract, Takings, house_rules, score_hand

from .tables import bought, played_out, table

BUYERS, DEFENDERS = 0, 1
both_presets = pytest.mark.parametrize("rules", [CLASSIC, MAJLIS], ids=["classic", "majlis"])


def points(rules, game, buyers, level=1, ours="", theirs="", **takings):
    """The points of a hand whose buyers took `buyers` card points in tricks."""
    contract = Contract(game, 0, "D" if game == "hokm" else None, level)
    card_points = (buyers, (162 if game == "hokm" else 130) - buyers)
    projects = (tuple(ours.split()), tuple(theirs.split()))
    return score_hand(rules, Takings(contract, card_points, projects=projects, **takings)).points


@both_presets
def test_hokm_rounds_the_defenders_five_down_and_six_up(rules):
    scores = [points(rules, "hokm", 162 - defenders) for defenders in range(40, 51)]
    assert scores == [(12, 4)] * 6 + [(11, 5)] * 5


@both_presets
@pytest.mark.parametrize("game", ["sun", "ashkal"])
def test_sun_keeps_the_defenders_five(rules, game):
    scores = [points(rules, game, 130 - defenders) for defenders in range(40, 51)]
    assert scores == [(18, 8)] * 5 + [(17, 9)] + [(16, 10)] * 5


@pytest.mark.parametrize(
    ("level", "expected"), [(1, (0, 21)), (2, (42, 0)), (3, (0, 58)), (4, (74, 0)), (5, (0, 152))]
)
def test_the_buyers_points_are_the_ones_converted_at_levels_2_and_4(level, expected):
    # 106 to 56 and a 50: whichever team is converted rounds up, and wins by 11 to 10.
    assert points(MAJLIS, "hokm", 106, level, theirs="50") == expected


@both_presets
@pytest.mark.parametrize(
    ("game", "project", "worth"),
    [
        ("hokm", "sira", 2),
        ("hokm", "50", 5),
        ("hokm", "100", 10),
        ("sun", "sira", 4),
        ("sun", "50", 10),
        ("sun", "100", 20),
        ("sun", "400", 40),
    ],
)
def test_what_a_project_adds(rules, game, project, worth):
    buyers, defenders = points(rules, game, 100)
    assert points(rules, game, 100, ours=project) == (buyers + worth, defenders)


@pytest.mark.parametrize(
    ("hand", "classic", "majlis"),
    [
        ({"game": "hokm", "buyers": 82}, (8, 8), (8, 8)),
        ({"game": "hokm", "buyers": 81}, (0, 16), (8, 8)),
        ({"game": "hokm", "buyers": 80}, (0, 16), (0, 16)),
        ({"game": "sun", "buyers": 65}, (0, 26), (13, 13)),
        ({"game": "sun", "buyers": 66}, (14, 12), (14, 12)),
        ({"game": "sun", "buyers": 56, "ours": "sira"}, (16, 14), (16, 14)),
        ({"game": "hokm", "buyers": 72, "baloot": BUYERS}, (9, 9), (9, 9)),
        ({"game": "hokm", "buyers": 100, "baloot": DEFENDERS}, (10, 8), (10, 8)),
        ({"game": "sun", "buyers": 16, "ours": "100"}, (24, 22), (24, 22)),
        ({"game": "sun", "buyers": 16, "theirs": "400"}, (0, 66), (0, 66)),
        ({"game": "sun", "buyers": 130, "theirs": "400"}, (0, 66), (0, 66)),
        # Level raw totals, 106 each, but 10 to 11 in game points.
        ({"game": "hokm", "buyers": 106, "theirs": "50"}, (0, 21), (0, 21)),
        # The same raw totals, but 11 to 10.
        ({"game": "hokm", "buyers": 56, "ours": "50", "level": 2}, (0, 42), (42, 0)),
    ],
)
def test_who_wins_the_hand(hand, classic, majlis):
    assert points(CLASSIC, **hand) == classic
    assert points(MAJLIS, **hand) == majlis


@both_presets
@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        ({"game": "hokm", "buyers": 100, "level": 5, "ours": "100", "baloot": DEFENDERS}, (152, 0)),
        ({"game": "hokm", "buyers": 0, "level": 5, "kaboot": DEFENDERS}, (0, 152)),
        ({"game": "sun", "buyers": 130, "kaboot": BUYERS, "ours": "sira"}, (48, 0)),
        ({"game": "sun", "buyers": 130, "kaboot": BUYERS, "theirs": "400"}, (44, 0)),
        ({"game": "hokm", "buyers": 162, "kaboot": BUYERS}, (25, 0)),
        ({"game": "hokm", "buyers": 162, "kaboot": BUYERS, "level": 4, "ours": "50"}, (35, 0)),
        ({"game": "sun", "buyers": 0, "kaboot": DEFENDERS, "ours": "400"}, (0, 84)),
        ({"game": "hokm", "buyers": 0, "kaboot": DEFENDERS, "level": 3, "theirs": "sira"}, (0, 29)),
        ({"game": "hokm", "buyers": 120, "level": 2, "theirs": "sira"}, (36, 0)),
        ({"game": "hokm", "buyers": 120, "level": 3, "ours": "50 sira"}, (62, 0)),
        ({"game": "hokm", "buyers": 20, "level": 4, "ours": "50"}, (0, 74)),
        ({"game": "sun", "buyers": 20, "level": 2, "ours": "sira"}, (0, 60)),
        ({"game": "hokm", "buyers": 20, "ours": "50"}, (0, 21)),
        ({"game": "sun", "buyers": 20, "theirs": "sira"}, (0, 30)),
        ({"game": "hokm", "buyers": 120, "theirs": "sira sira"}, (12, 8)),
    ],
)
def test_the_award(rules, hand, expected):
    assert points(rules, **hand) == expected


@pytest.mark.parametrize(
    ("hand", "classic", "majlis"),
    [
        ({"buyers": 162, "kaboot": BUYERS, "baloot": BUYERS}, (27, 0), (27, 0)),
        ({"buyers": 162, "kaboot": BUYERS, "baloot": DEFENDERS}, (25, 2), (25, 0)),
        ({"buyers": 0, "kaboot": DEFENDERS, "baloot": BUYERS}, (2, 25), (0, 27)),
        ({"buyers": 120, "level": 4, "baloot": BUYERS}, (66, 0), (66, 0)),
        ({"buyers": 120, "level": 2, "baloot": DEFENDERS}, (32, 2), (34, 0)),
        ({"buyers": 20, "baloot": BUYERS}, (2, 16), (0, 18)),
        ({"buyers": 20, "baloot": DEFENDERS}, (0, 18), (0, 18)),
    ],
)
def test_where_a_baloot_goes_when_one_team_takes_the_hand(hand, classic, majlis):
    assert points(CLASSIC, "hokm", **hand) == classic
    assert points(MAJLIS, "hokm", **hand) == majlis


def test_kaboot_multiplied():
    rules = house_rules("majlis", kaboot_multiplied=True, reverse_kaboot=True)
    assert points(rules, "hokm", 162, 3, ours="sira", kaboot=BUYERS, baloot=BUYERS) == (75 + 4 + 2, 0)
    assert points(rules, "sun", 0, 2, kaboot=DEFENDERS) == (0, 88)
    assert points(rules, "sun", 0, 2, kaboot=DEFENDERS, first_bought_on_ace=True) == (0, 176)


def test_reverse_kaboot_is_only_the_defenders_and_only_in_sun():
    rules = house_rules("classic", reverse_kaboot=True)
    assert points(rules, "sun", 130, kaboot=BUYERS, first_bought_on_ace=True) == (44, 0)
    assert points(rules, "hokm", 0, kaboot=DEFENDERS, first_bought_on_ace=True) == (0, 25)


@pytest.mark.parametrize(
    ("option", "moves", "face_up", "worth"),
    [
        (True, "0 sun", "AC", 88),
        (True, "0 pass, 1 sun, 0 sun", "AC", 88),
        (True, "0 hokm, 0 sun", "AC", 88),
        (True, "0 sun", "KC", 44),
        (True, "0 pass, 1 pass, 2 sun, 1 pass", "AC", 44),
        (False, "0 sun", "AC", 44),
    ],
)
def test_reverse_kaboot_needs_first_to_buy_on_an_ace(option, moves, face_up, worth):
    # First leads the 7 of spades into second's eight winners: a 50 and a 50, so 20 more.
    hands = {
        0: "7S 9S 7H 9H 7D",
        1: "AS KS QS JS AH KH QH JH",
        2: "8S 8H 8D 9D 7C",
        3: "TS TH TD QD AD 8C 9C JC",
    }
    taker = 2 if "2 sun" in moves else 0
    hand = played_out(table(house_rules("majlis", reverse_kaboot=option), moves, face_up, hands, taker))
    assert hand.result.points == (0, worth + 20)


def test_the_last_trick_adds_ten():
    takings = played_out(bought(CLASSIC, "hokm", {0: "7D 8D 9D TD QD KD AD"})).result.takings
    assert (takings.card_points, takings.kaboot) == ((152 + 10, 0), BUYERS)

from engine.record import export_record
from engine.rules import CLASSIC, DECK, house_rules

from ..support import deck_for
from .samples import PLAYED, hand, passed, record, reports


def test_finished_hands_the_score_and_who_is_next():
    (report,) = reports(record(hand(), passed(0), hand(dealer=1, moves=["2 pass"]), score=[10, 20]))
    played = {"outcome": "played", "contract": "hokm", "trump": "D", "buyer": 0, "level": 1}
    assert report == {
        "hands": [
            played | {"card_points": [125, 37], "points": [14, 9]},
            {"outcome": "passed", "points": [0, 0]},
        ],
        "score": [24, 29],
        "winner": None,
        "next": {"seat": 3, "legal": ["pass", "hokm", "sun"]},
    }


def test_the_winner():
    (report,) = reports(record(score=[0, 143]))
    assert (report["score"], report["winner"], report["next"]) == ([14, 152], 1, None)


def test_next_lists_cards_during_play():
    (report,) = reports(record(hand(moves=PLAYED[:8])))
    assert (report["hands"], report["next"]) == ([], {"seat": 1, "legal": ["7D", "8D"]})


def test_kawesh_is_listed_for_the_seat_to_move_and_is_an_outcome():
    deck = " ".join(deck_for(3, "JD", 0, {0: "7S 8S 9H 7C 9C"}))
    (report,) = reports(record(hand(deck=deck, moves=["0 kawesh"]), hand(deck=deck, moves=[])))
    assert report["hands"] == [{"outcome": "kawesh", "points": [0, 0]}]
    assert report["next"] == {"seat": 0, "legal": ["pass", "hokm", "sun", "kawesh"]}


def test_only_the_format_and_the_hands_are_needed():
    assert reports({"format": "baloot-record/1", "hands": []}) == [
        {"hands": [], "score": [0, 0], "winner": None, "next": None}
    ]


def test_the_preset_is_classic_unless_named():
    hokm = hand(moves=PLAYED[:4])
    assert "JD" in reports(record(hokm, rules={}))[0]["next"]["legal"]
    assert "double" in reports(record(hokm, rules={"doubling": True, "revision": 1}))[0]["next"]["legal"]


def test_unknown_fields_are_ignored():
    assert reports(record(hand(note="بلوت"), names=[float("nan"), {"x": None}])) == reports(record())


def test_an_export_names_only_the_options_that_differ():
    rules = house_rules("majlis", doubling=True, reverse_kaboot=True)
    assert export_record(rules, [(3, DECK, [(0, "pass"), (1, "hokm")])]) == {
        "format": "baloot-record/1",
        "rules": {"preset": "majlis", "reverse_kaboot": True},
        "score": [0, 0],
        "hands": [{"dealer": 3, "deck": " ".join(DECK), "moves": ["0 pass", "1 hokm"]}],
    }
    assert export_record(CLASSIC, [])["rules"] == {"preset": "classic"}

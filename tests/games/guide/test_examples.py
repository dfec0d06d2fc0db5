"""The engine works the examples out. These check that each caption still tells the truth about its own."""

import pytest

from games.guide import examples
from tests.support.page import cards_in


def test_the_ladders():
    assert examples.ladder("S", None)[:3] == [("AS", 11), ("TS", 10), ("KS", 4)]
    assert examples.ladder("H", "H")[:3] == [("JH", 20), ("9H", 14), ("AH", 11)]


def test_follow_cut_go_higher_or_play_anything():
    allowed = [" ".join(card for card, legal in trick["held"] if legal) for trick in examples.tricks()]
    assert allowed == ["AS 7S", "QH 8H", "9H", "9H TD KD 8C"]


def test_the_projects():
    shown = [(project["kind"], project["points"]) for project in examples.projects()]
    assert shown == [("sira", 20), ("50", 50), ("100", 100), ("100", 100), ("400", 200)]


def test_the_score_sheets():
    sheets = [(hand["line"].made, hand["line"].points) for hand in examples.hands() + examples.majlis_hands()]
    classic = [(True, (10, 6)), (False, (0, 36)), (True, (48, 0))]
    assert sheets == [*classic, (False, (0, 16)), (True, (8, 8)), (True, (36, 0))]


@pytest.mark.parametrize("language", ["ar", "en"])
def test_the_page_shows_them_with_pictures_of_cards(client_for, language):
    page = client_for(language=language).get("/how-to-play/").text
    assert cards_in(page) >= {card for project in examples.projects() for card in project["cards"]}
    assert "<td>48</td>" in page

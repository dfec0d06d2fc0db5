import re

import pytest
from django.utils import translation

from engine.bots import Reason
from engine.rules import CLASSIC, DECK, Hand, seat_view
from games.hints.wording import REASONS, explanation
from games.tables import seating
from tests.games.positions import ORDINARY
from tests.support.tables import new_player, play_until, player_at, started_table

pytestmark = pytest.mark.usefixtures("no_timers")


def ask(tab):
    return tab.tell("hint", ask=True)[0]


def test_every_reason_has_words():
    assert set(REASONS) == set(Reason)


def test_alone_a_hint_is_a_legal_move_with_its_reason_and_makes_no_move(open_tab):
    tab = open_tab(started_table(deck=ORDINARY, moves="0 sun"), 0, "ar")
    assert tab.tell("hint") == [{"offered": True}]
    hint = ask(tab)
    assert hint["move"] in tab.moves
    assert hint["seen"] == tab.seen
    assert not hint["why"].isascii()
    tab.play(hint["move"])
    assert "دورك" in ask(tab)["declined"]


def test_there_are_none_where_another_person_plays_or_has_played(open_tab):
    table = started_table((0, 1))
    tab = open_tab(table, 0)
    assert tab.tell("hint") == [{"offered": False}]
    assert "only for playing alone" in ask(tab)["declined"]
    seating.leave(table.pk, player_at(table, 1).pk)
    tab = open_tab(table, 0)
    assert tab.tell("hint") == [{"offered": False}]
    assert "only for playing alone" in ask(tab)["declined"]


def test_a_spectator_gets_none(open_tab):
    assert list(ask(open_tab(started_table(), new_player()))) == ["declined"]


def test_after_a_hand_a_player_can_ask_why_of_their_bot_partner_alone(client_for):
    table = started_table((0, 1, 3), deck=ORDINARY, moves="0 sun")
    hand = play_until(table, lambda state: state.hand.result).hand
    page = client_for(table.host).get(f"{table.get_absolute_url()}last-hand/").text
    assert (
        re.findall(r'id="why-(..)"', page)
        == [trick.card_of(2) for trick in hand.tricks][: page.count("why-")]
    )
    assert page.count("why-") >= 4
    assert "why-" not in client_for(new_player()).get(f"{table.get_absolute_url()}last-hand/").text


def test_a_hint_names_the_call_that_it_rests_on_and_a_move_that_is_about_as_good():
    hand = Hand.dealt(CLASSIC, 3, DECK)
    for call in ("pass", "pass", "hokm", "pass", "pass", "pass"):
        hand = hand.after(hand.turn, call)
    view = seat_view(hand, 0)
    with translation.override("en"):
        said = str(explanation(view, view.cards[3], Reason.DRAW_TRUMPS, view.cards[0]))
    assert "Your partner's Hokm" in said
    assert "is about as good" in said

"""Deal the hidden cards again, and every byte that a seat is sent stays the same."""

import re
import time
from random import Random

import pytest

from engine.fair import CHAIN
from engine.rules import DECK, MAJLIS, PRESETS, SEATS, Match, house_rules
from engine.rules.calls import CALLS
from engine.rules.qayd import judge_cards
from games.core.loading import load_table
from games.core.presence import Presence
from games.core.state import LoggedMove
from games.live.room import rooms
from games.screen.scene import scene_for
from games.screen.tags import card_name
from games.screen.updates import Screen
from games.tables import matches
from tests.engine.support import deck_for, random_hand, redealt
from tests.games.fair.support import RANDOMNESS, chain_at, commit, reveal, shuffling_table
from tests.games.positions import WEAK, table_of_four
from tests.support.page import cards_in
from tests.support.tables import deal_next, dealt_state, new_player, play, play_until, player_at

FREE = house_rules("majlis", free_play=True)
every_preset = pytest.mark.parametrize("rules", [*PRESETS.values(), FREE], ids=[*PRESETS, "free play"])


def phase_of(hand):
    if hand.result:
        return hand.result.outcome
    if hand.trick:
        return ("first trick", "projects shown", "later tricks")[min(len(hand.tricks), 2)]
    return f"{hand.calls.question} in round {hand.calls.round}" if hand.moves else "dealt"


def has_shown_all(hand):
    return hand.is_closing or (hand.tricks and hand.result)


def twins(rules, each):
    """(seat, hand, the same hand as that seat sees it): `each` of every phase that hides a card."""
    rng, found = Random(each), {}
    for _ in range(200):
        states = list(random_hand(rng, rules, score=(0, 0)))
        for hand in rng.sample(states, len(states)):
            alike, seat = found.setdefault(phase_of(hand), []), rng.choice(SEATS)
            if len(alike) < each and not has_shown_all(hand) and (twin := redealt(hand, seat, rng)):
                alike.append((seat, hand, twin))
    phases = {phase.split()[0] for phase, alike in found.items() if alike}
    assert phases >= {"dealt", "bid", "overcall", "passed", "first", "projects", "later"}
    assert rules != MAJLIS or phases >= {"confirm", "take", "double", "raise", "kawesh"}
    return [case for alike in found.values() for case in alike]


def updates(base, hand, seat, language):
    """All that a socket is sent from the deal on, at the real pace and with a clock, a second a move."""
    now = base.progress.moved_at
    presence, screen = Presence(now), Screen(language)
    presence.hear("room", [sitter.player for sitter in base.table.seats], now)
    state = base._replace(game=Match(hand.rules).dealt(*hand.deal))

    player = None if seat is None else base.table.seats[seat].player

    def shown():
        return screen.update(scene_for(state, presence, player, now))

    sent = [shown()]
    now += 3  # the moment for Kawesh is over
    sent.append(shown())
    for move in hand.moves:
        now += 1
        state = state.after([LoggedMove(*move, "person")], now)
        sent.append(shown())
    return [*sent, screen.redraw()]


@every_preset
def test_no_update_depends_on_a_hidden_card(db, settings, rules):
    settings.BALOOT_PACE = 1
    base = load_table(table_of_four(rules=rules, clock=30).pk)
    for number, (seat, hand, twin) in enumerate(twins(rules, each=8)):
        language = ("ar", "en")[number % 2]
        assert updates(base, hand, seat, language) == updates(base, twin, seat, language)
        assert updates(base, hand, None, language) == updates(base, twin, None, language), "a spectator's"


def test_nobody_is_sent_anything_that_tells_a_foul_from_a_clean_card(db, settings):
    settings.BALOOT_PACE = 1
    base, rng, compared = load_table(table_of_four(rules=FREE, clock=30).pk), Random(4), 0

    def fouls(hand):
        contract = hand.calls.contract
        return [
            card.foul
            for card in judge_cards(FREE, contract, hand.deal.all_eight(contract.taker), hand.every_trick)
        ]

    while compared < 12:
        hand, seat = rng.choice(list(random_hand(rng, FREE, score=(0, 0)))), rng.choice(SEATS)
        twin = hand.trick and not hand.result and redealt(hand, seat, rng)
        if twin and fouls(twin) != fouls(hand):
            compared += 1
            for viewer in (seat, None):
                assert updates(base, hand, viewer, "en") == updates(base, twin, viewer, "en")


def test_the_comparison_notices_a_card_that_the_seat_can_see(db):
    base = load_table(table_of_four().pk)
    seat, hand, twin = twins(base.table.rules, each=1)[0]
    others = [other for other in SEATS if other != seat]
    assert any(updates(base, hand, other, "en") != updates(base, twin, other, "en") for other in others)


@pytest.mark.parametrize("seat", [0, 1, 3])
def test_nobody_can_tell_who_could_call_kawesh(db, settings, seat):
    settings.BALOOT_PACE = 1
    base = load_table(table_of_four(rules=MAJLIS, clock=30, deck=WEAK).pk)
    strong = [{"7S": WEAK[31], WEAK[31]: "7S"}.get(card, card) for card in WEAK]
    could, could_not = (Match(MAJLIS).dealt(3, deck).hand for deck in (WEAK, strong))
    assert ("kawesh" in could.legal(2), "kawesh" in could_not.legal(2)) == (True, False)
    for move in [(0, "pass"), (1, "hokm"), (2, "pass"), (3, "pass"), (0, "pass")]:
        could, could_not = could.after(*move), could_not.after(*move)
    assert updates(base, could, seat, "en") == updates(base, could_not, seat, "en")


@every_preset
def test_nor_does_the_first_page_or_a_new_socket_or_any_refusal(
    client_for, open_tab, no_timers, monkeypatch, rules
):
    later = time.time() + 3600
    monkeypatch.setattr(time, "time", lambda: later)  # so that the clock reads the same both times

    def sent_to(table, seat, hand):
        table.match.moves.all().delete()
        table.match.hands.update(dealer=hand.deal.dealer, deck=" ".join(hand.deal.deck), result=None)
        play(table, ", ".join(f"{mover} {move}" for mover, move in hand.moves))
        page = client_for(player_at(table, seat)).get(table.get_absolute_url()).text
        tab = open_tab(table, seat)
        refused = [move for move in (*DECK, *CALLS) if move not in hand.legal(seat)]
        for move in refused:
            tab.socket.send(tab.tap(move))
        tab.catch_up().close()
        assert cards_in(page) >= set(hand.held[seat])
        assert len(tab.messages) == 1 + len(refused)
        return re.sub(r'"csrfmiddlewaretoken" value="\w+"', "", page), tab.messages

    for seat, hand, twin in twins(rules, each=1):
        table = table_of_four(rules=rules, clock=30)
        assert sent_to(table, seat, hand) == sent_to(table, seat, twin)


def test_a_project_is_named_when_announced_and_its_cards_wait_for_the_first_trick(open_tab, no_timers):
    deck = deck_for(3, "JD", 0, {0: "AS 9H 8H 7H KC", 1: "7S", 2: "8S", 3: "9S"})
    table = table_of_four("0 sun", deck)
    tabs = [open_tab(table, seat) for seat in SEATS]
    tabs[0].play("AS")
    assert "Sira" in tabs[1].catch_up().panels["seat_left"]
    assert not cards_in("".join(tabs[1].messages)) & {"9H", "8H", "7H"}
    assert tabs[1].play("7S") == tabs[2].play("8S") == tabs[3].play("9S") == ""
    assert cards_in(tabs[1].catch_up().panels["centre"]) >= {"9H", "8H", "7H"}


@pytest.mark.parametrize("known", [True, False], ids=["a player", "a first visitor"])
def test_a_stranger_gets_only_the_cards_that_lay_on_the_table(client_for, open_tab, no_timers, known):
    table, stranger = table_of_four(), new_player() if known else None
    host, tab = open_tab(table, 0), open_tab(table, stranger)
    assert host.play("sun") == host.play("AS") == ""
    tab.send(host.tap("KS"))
    sent = client_for(stranger).get(table.get_absolute_url()).text + "".join(tab.messages)
    assert "This table is full" in sent
    assert cards_in(sent) == {card for card in DECK if card_name(card) in sent} == {"JD", "AS"}


def test_whoever_gives_up_a_seat_is_sent_no_more_of_its_cards(client_for, open_tab, no_timers):
    table = table_of_four()
    host, leaver = open_tab(table, 0), open_tab(table, 1)
    client_for(player_at(table, 1)).post(f"{table.get_absolute_url()}leave/")
    leaver.until(lambda: leaver.panels["onlooker"])
    assert host.play("sun") == ""
    assert not cards_in("".join(leaver.catch_up().panels.values()))


def test_no_key_or_randomness_is_sent_before_its_time(client_for, open_tab, run, no_timers):
    table = shuffling_table()
    tabs = [open_tab(table, who) for who in (0, 1, new_player())]
    keys = [chain_at(table).key(hand) for hand in range(1, CHAIN + 1)]

    def sent():
        """The hands whose keys have been given out, the seats whose randomness, and all the cards."""
        run(rooms[table.pk].reload())
        text = client_for(table.host).get(table.get_absolute_url()).text
        for tab in (*tabs, open_tab(table, 0)):
            tab.tell("fair", next=True)
            text += "".join(tab.messages)
        hands = [hand for hand, key in enumerate(keys, 1) if key in text]
        return hands, [seat for seat in SEATS if RANDOMNESS[seat] in text], cards_in(text)

    assert tabs[0].play("pass") == tabs[0].play("7S") == "The match has not started yet."
    for seat in (0, 1):
        commit(tabs[seat], seat)
    for seat in (0, 1):
        reveal(tabs[seat], seat)
    assert sent() == ([], [], set())
    dealt_state(table)
    assert sent()[:2] == ([], [0, 1])
    play_until(table, lambda state: len(state.hand.moves) == 3)
    assert sent()[0] == []
    play_until(table, lambda state: state.hand.result)
    assert sent()[0] == [1]
    deal_next(table)
    assert sent()[0] == [1]
    matches.concede(table.match, 0)
    assert sent()[0] == [1, 2]

"""The shuffle, as pages take part in it over their sockets."""

import pytest

from engine.fair import CHAIN, commit_to, verify
from engine.rules import DECK, MAJLIS
from games.core import pace
from games.core.finished import load_finished
from games.core.loading import load_table
from games.lesson.modes import Lesson
from games.models import Match, NextSecret, Shuffle, Stage, Table
from games.play.records import record_of
from games.review.modes import RetryMode
from games.tables import matches, seating, votes
from games.tables.opening import open_table
from games.tables.shuffling import close_commitments, contribute, discard_secrets, next_commitment
from tests.support.page import cards_in
from tests.support.tables import (
    deal_next,
    dealt_state,
    is_over,
    new_player,
    play,
    play_until,
    player_at,
    rematch,
    started_table,
    waiting_table,
)
from tests.support.together import together

from .support import RANDOMNESS, chain_at, commit, reveal, shuffling_table


@pytest.fixture(autouse=True)
def endless_patience(monkeypatch):
    """So a shuffle that ends has ended because everyone answered."""
    monkeypatch.setattr(pace, "SHUFFLE", 3600)


def given(table):
    return [(bool(one.commitment), one.randomness) for one in chain_at(table).contributions]


def proved(table):
    """Ends the match, and checks its record."""
    matches.concede(table.match, 0)
    return verify(record_of(load_finished(Match.objects.get(pk=table.match_id))))


def pass_out(table):
    dealer = load_table(table.pk).hand.deal.dealer
    return play(table, ", ".join(f"{(dealer + turn) % 4} pass" for turn in range(1, 9)))


def test_the_first_hand_follows_from_the_promised_secret_and_everyones_randomness(open_tab):
    table = waiting_table(people=(0, 1, 2, 3))
    tabs = [open_tab(table, seat) for seat in range(4)]
    (promised,) = {tab.tell("fair", next=True)[0]["next"] for tab in tabs}
    assert (tabs[0].do("start"), tabs[0].phase, tabs[0].moves) == ("", "shuffle", [])
    assert "Dealer" not in "".join(tabs[0].panels.values())
    for seat, tab in enumerate(tabs):
        (shuffle,) = commit(tab, seat)[-1]["shuffles"]
        assert (shuffle["commitment"], shuffle["stage"]) == (
            promised,
            "committing" if seat < 3 else "revealing",
        )
    for seat, tab in enumerate(tabs):
        reveal(tab, seat)

    for seat, tab in enumerate(tabs):
        tab.until(lambda tab=tab: tab.phase == "calls")
        assert cards_in(tab.panels["hand"]) == set(load_table(table.pk).hand.held[seat])
    table.refresh_from_db()
    (shuffle,) = proved(table).shuffles
    assert (shuffle.commitment, [one.randomness for one in shuffle.contributions]) == (promised, RANDOMNESS)


def test_play_now_needs_one_message_and_its_rematch_a_new_secret(client_for, open_tab):
    page = client_for().post("/play/", {"with": "bots"}, follow=True).text
    table = Table.objects.get()
    first, tab = chain_at(table).shuffle.commitment, open_tab(table, 0)
    assert f'data-commitment="{first}"' in page
    tab.tell("fair", commitment=commit_to(RANDOMNESS[0]), randomness=RANDOMNESS[0])
    tab.until(lambda: tab.moves)
    assert given(table) == [(True, RANDOMNESS[0])]
    assert not any("next" in frame for frame in tab.tell("fair", next=True)), "not during a match"

    tab.do("vote:concede")
    promised = tab.tell("fair", next=True)[-1]["next"]
    assert tab.do("vote:rematch") == ""
    tab.until(lambda: tab.phase == "shuffle")
    assert chain_at(table).shuffle.commitment == promised != first


def test_what_does_not_come_is_left_out_and_shown_as_missing(open_tab, monkeypatch):
    table = shuffling_table(people=(0, 1, 2, 3))
    tabs = [open_tab(table, seat) for seat in range(4)]
    commit(tabs[0], 0), commit(tabs[1], 1)
    close_commitments(table.pk, chain_at(table).id)
    commit(tabs[2], 2), reveal(tabs[2], 2)
    monkeypatch.setattr(pace, "SHUFFLE", 0)
    contribute(table.pk, table.host_id, None, RANDOMNESS[0])
    tabs[3].until(lambda: tabs[3].phase == "calls")
    reveal(tabs[1], 1)
    assert given(table) == [(True, RANDOMNESS[0]), (True, None), (False, None), (False, None)]
    (shuffle,) = tabs[3].tell("fair")[-1]["shuffles"]
    assert [one["randomness"] for one in shuffle["contributions"]] == [RANDOMNESS[0], None, None, None]
    assert proved(table).hands == 1


def test_sockets_that_never_speak_of_it_still_get_their_cards(open_tab, monkeypatch):
    monkeypatch.setattr(pace, "SHUFFLE", 0.01)
    monkeypatch.setattr(pace, "FIRST_LOADING", 0.01)
    tab = open_tab(shuffling_table(), 0)
    tab.until(lambda: tab.phase == "calls")
    assert not tab.topics


def test_a_commitment_may_change_until_all_are_in_and_then_binds(open_tab, no_timers):
    table = shuffling_table()
    host, second_tab, opponent = (open_tab(table, seat) for seat in (0, 0, 1))
    commit(host, 3), reveal(host, 3), commit(second_tab, 0)
    assert given(table) == [(True, None), (False, None)], "nothing is revealed to an open list"
    commit(opponent, 1), commit(host, 3)
    assert reveal(host, 3) == [{"declined": "That is not the randomness that this seat committed to."}]
    reveal(second_tab, 0)
    assert given(table) == [(True, RANDOMNESS[0]), (True, None)]


@pytest.mark.parametrize("value", ["", "A" * 64, "a" * 63, "a" * 64 + "\n", 7, ["a" * 64]])
def test_anything_but_64_digits_is_declined(open_tab, no_timers, value):
    table = shuffling_table()
    assert "did not understand" in open_tab(table, 0).tell("fair", commitment=value)[0]["declined"]
    assert given(table) == [(False, None)] * 2


def test_onlookers_and_latecomers_have_no_part_and_the_shut_out_are_told_nothing(open_tab, no_timers):
    table, latecomer = shuffling_table(), new_player()
    Table.objects.update(watchable=False)
    seating.sit(table.pk, latecomer.pk, 2)
    assert commit(open_tab(table, None), 3) == [{"match": None, "seat": None, "between": False}]
    assert commit(open_tab(table, 2), 2)[-1]["seat"] == 2
    assert given(table) == [(False, None)] * 2
    open_tab(waiting_table(), None).tell("fair", next=True)
    assert not NextSecret.objects.exists()


def test_processes_that_race_lose_no_contribution_and_deal_once(transactional_db):
    table = shuffling_table(people=(0, 1, 2, 3))
    people = [(player_at(table, seat).pk, mine) for seat, mine in enumerate(RANDOMNESS)]
    together(*((contribute, table.pk, player, commit_to(mine), None) for player, mine in people))
    together(*((contribute, table.pk, player, None, mine) for player, mine in people))
    together(*[(matches.end_shuffle, table.pk, table.match_id, 1, 0, 0)] * 3)
    assert (given(table), proved(table).hands) == ([(True, mine) for mine in RANDOMNESS], 1)


def test_a_whole_match_with_its_redeals_verifies(client_for):
    table = shuffling_table(rules=MAJLIS)
    dealt_state(table)
    pass_out(table)
    state = play_until(table, is_over)
    record = client_for().get(f"/m/{table.match.slug}/record.json").json()
    assert verify(record).hands == state.progress.hand_number


@pytest.mark.parametrize("end", [lambda table: matches.concede(table.match, 1), matches.abandon])
def test_a_match_that_ends_in_its_first_shuffle_still_has_a_proved_hand(db, end):
    table = shuffling_table()
    end(table)
    assert verify(record_of(load_finished(Match.objects.get()))).hands == 1
    assert load_table(table.pk).shuffling is None


def test_a_match_that_outlasts_its_chain_shuffles_again_with_whoever_sits_there_now(open_tab, no_timers):
    table = shuffling_table()
    dealt_state(table)
    for _ in range(CHAIN - 1):
        pass_out(table)
        deal_next(table)
    state = pass_out(table)
    seating.leave(table.pk, player_at(table, 1).pk)
    for _process in range(2):
        matches.deal_next(table.pk, table.match_id, CHAIN + 1, state.game.next_dealer, state.progress.seq)
    old, new = state.chains[0], load_table(table.pk).shuffling
    assert (new.first_hand, table.match.hands.count()) == (CHAIN + 1, CHAIN)

    frame = open_tab(table, 0).tell("fair", commitment=commit_to(RANDOMNESS[0]), randomness=RANDOMNESS[0])[-1]
    assert [shuffle["key"] for shuffle in frame["shuffles"]] == [old.secret, None]
    dealt_state(table)
    assert given(table) == [(True, RANDOMNESS[0])]
    assert proved(table) == (CHAIN + 1, [old.shuffle, chain_at(table).shuffle])


def test_after_a_restore_later_hands_have_a_new_shuffle_and_the_match_verifies(open_tab, no_timers):
    table = shuffling_table()
    dealt_state(table)
    pass_out(table)
    old = deal_next(table).chains[0]
    discard_secrets()
    pass_out(table)
    state = deal_next(table)
    assert list(state.hand.deal.deck) != old.shuffle.deck(old.key(3))
    frame = open_tab(table, 0).tell("fair")[-1]
    assert [shuffle["key"] for shuffle in frame["shuffles"]] == [old.key(2), None]
    assert [shuffle.first_hand for shuffle in proved(table).shuffles] == [1, 3]


def test_a_restore_replaces_secrets_that_have_not_dealt_yet(db):
    shuffling, waiting = shuffling_table(), waiting_table()
    before = chain_at(shuffling).secret, next_commitment(waiting.pk)
    discard_secrets()
    assert not {chain_at(shuffling).secret, next_commitment(waiting.pk)} & set(before)


@pytest.mark.parametrize("practice", [Lesson, RetryMode])
def test_practice_neither_waits_nor_claims_a_proof(open_tab, no_timers, practice):
    matches.begin_match(table := open_table(practice, {0: new_player().pk}))
    tab = open_tab(table, 0)
    assert (tab.phase, tab.tell("fair")[-1]["match"], Shuffle.objects.exists()) == ("calls", None, False)


def test_a_match_without_a_proof_plays_on_says_so_and_is_followed_by_one_with(open_tab, no_timers):
    table = started_table(deck=DECK)
    pass_out(table)
    assert deal_next(table).progress.hand_number == 2
    assert open_tab(table, 0).tell("fair")[-1]["shuffles"] == []
    votes.vote(table.pk, table.host_id, votes.Vote.CONCEDE)
    rematch(table)
    assert "proof" not in record_of(load_finished(Match.objects.get(pk=table.match_id)))
    assert chain_at(table).stage == Stage.DEALT


@pytest.mark.parametrize(("language", "words"), [("en", "still knows the cards"), ("ar", "يعرف الورق")])
def test_the_page_that_explains_it_admits_its_limits(client_for, language, words):
    assert words in client_for(new_player(), language).get("/fair/").text

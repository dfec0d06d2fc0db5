import re
from datetime import timedelta
from hashlib import sha256

import pytest

from engine.rules import DECK
from games.core.days import today
from games.core.declined import Declined
from games.core.loading import load_table
from games.core.signals import match_finished
from games.daily import entries, receivers, replies
from games.daily.drawing import deck_of, draws_for
from games.daily.jobs import forget_replies, seal_days
from games.daily.models import DealSet, Entry, Reply
from games.models import Hand, Match, Table
from games.tables import matches, seating, votes
from tests.support.tables import new_player

from .playing import DAY, SEED, finish, play_deal, start


def play_at(tab):
    """Always the first of its choices, to the end of the deal."""
    while tab.phase != "over":
        position = tab.position
        if tab.moves:
            tab.socket.send(tab.tap(tab.moves[0]))
        tab.until(lambda position=position: tab.position > position or tab.phase == "over")


def tokens_at(table):
    return list(Table.objects.get(pk=table.pk).match.moves.values_list("token", flat=True))


def test_the_day_turns_at_six_in_riyadh(clock):
    clock.shift(timedelta(hours=17, minutes=59))
    assert today() == DAY
    clock.shift(timedelta(minutes=1))
    assert today() == DAY + timedelta(days=1)


def test_the_same_play_gets_the_stored_replies_whatever_the_bot_has_become(deal_set, open_tab, monkeypatch):
    first, second = (start(deal_set, new_player()) for _ in range(2))
    play_at(open_tab(first, 0))
    stored = Reply.objects.count()
    monkeypatch.setattr(replies, "choose", None)  # so nothing can be thought about again
    play_at(open_tab(second, 0))
    assert tokens_at(first) == tokens_at(second)
    assert Reply.objects.count() == stored > 0


def test_the_next_deal_comes_once_at_the_same_table_from_no_score(deal_set, open_tab):
    play_deal(table := start(deal_set, new_player()))
    tab = open_tab(table, 0)
    assert tab.do("next-deal") == tab.do("next-deal") == ""
    state = load_table(table.pk)
    assert (state.table.details.number, state.progress.score, Match.objects.count()) == (2, (0, 0), 2)
    assert tab.tell("hint")[-1] == {"offered": False}


def test_the_expert_s_own_play_scores_par(deal_set, client_for):
    finish(deal_set, player := new_player(), player=None)
    page = client_for(player).get("/daily/").text
    assert 'data-daily-result="0"' in page
    assert page.count("just as the expert did") == 4


def test_a_result_is_the_margin_less_par_and_shows_where_the_play_parted(deal_set, client_for):
    entry = finish(deal_set, player := new_player())
    ours = sum(hand.result["points"][0] - hand.result["points"][1] for hand in Hand.objects.all())
    result = ours - sum(deal.par for deal in deal_set.deals.all())
    page = client_for(player).get("/daily/").text
    assert (entry.total, f'data-daily-result="{result}"' in page) == (ours, True)
    slug, at = re.search(r'href="/m/(\w+)/\?move=(\d+)"', page).groups()
    match = Match.objects.get(slug=slug)
    made, experts = list(match.moves.values_list("token", flat=True)), match.of_set.deal.par_moves.split()
    assert made[: int(at)] == experts[: int(at)]
    assert made[int(at)] != experts[int(at)]


def test_there_is_no_second_try(deal_set, client_for):
    finish(deal_set, player := new_player())
    for fields in ({}, {"again": ""}):
        assert client_for(player).post("/daily/play/", fields).url == "/daily/"
    assert (Entry.objects.count(), Match.objects.count()) == (1, 4)


@pytest.mark.parametrize(
    "give_up",
    [
        lambda table: votes.vote(table.pk, table.host_id, votes.Vote.CONCEDE),
        lambda table: seating.leave(table.pk, table.host_id),
        lambda table: matches.close_table(Table.objects.get(pk=table.pk)),
    ],
)
def test_a_deal_that_is_given_up_goes_on_from_where_it_stopped(deal_set, client_for, give_up):
    table = start(deal_set, player := new_player())
    before = play_deal(table, most=12)
    give_up(table)
    assert client_for(player).get(f"/m/{before.progress.slug}/record.json").status_code == 404
    table = start(deal_set, player)
    assert load_table(table.pk).hand == before.hand
    assert len(finish(deal_set, player).margins) == Match.objects.count() == 4


def test_a_result_whose_signal_was_lost_is_counted_at_the_next_tap(deal_set):
    match_finished.disconnect(receivers.count_deal)
    try:
        assert finish(deal_set, new_player()).finished_at
    finally:
        match_finished.connect(receivers.count_deal)


def test_a_seat_cannot_be_handed_over(deal_set):
    table = start(deal_set, player := new_player())
    with pytest.raises(Declined):
        seating.hand_over(table.pk, player.pk, new_player().pk)


def test_a_set_begun_before_the_turn_counts_for_its_own_day(deal_set, clock, client_for):
    play_deal(start(deal_set, player := new_player()))
    clock.shift(timedelta(days=1))
    assert "Finish yesterday" in client_for(player).get("/").text
    assert finish(deal_set, player).counts
    assert "Rank 1 of 1" in client_for(player).get(f"/daily/{DAY}/").text
    assert "1 day in a row" in client_for(player).get("/daily/").text


@pytest.mark.parametrize("begun_on_its_day", [False, True])
def test_a_past_day_is_practice(deal_set, clock, client_for, begun_on_its_day):
    player = new_player()
    if begun_on_its_day:
        start(deal_set, player)
    clock.shift(timedelta(days=2))
    assert not finish(deal_set, player).counts
    assert not deal_set.tallies.exists()
    assert client_for(player).post(f"/c/{deal_set.slug}/play/", {"again": ""}).url.startswith("/t/")


def test_the_seed_is_sealed_a_day_ahead_and_shown_after_the_turn(deal_set, clock, client_for):
    seal_days.run()
    tomorrow = DealSet.objects.get(day=DAY + timedelta(days=1))
    finish(deal_set, player := new_player())
    page = client_for(player).get("/daily/").text
    assert all(
        sha256(seed.encode()).hexdigest() in page and seed not in page for seed in (SEED, tomorrow.seed)
    )
    assert client_for().get(f"/daily/{tomorrow.day}/").status_code == 404
    assert client_for().post(f"/c/{tomorrow.slug}/play/").status_code == 404
    clock.shift(timedelta(days=1))
    page = client_for().get(f"/daily/{DAY}/").text
    draws = re.search(r'<dd dir="ltr">([\d ]+)<', page)[1].split()
    by_the_docs = [sorted(DECK, key=lambda c: sha256(f"{SEED} {n} {c}".encode()).hexdigest()) for n in draws]
    assert SEED in page
    assert by_the_docs == [hand.deck.split() for hand in Hand.objects.order_by("pk")]


def test_a_seed_always_gives_four_different_decks():
    draws = list(draws_for(SEED))
    assert draws == list(draws_for(SEED))
    assert len({tuple(deck_of(SEED, draw)) for draw in draws}) == 4


def test_old_replies_are_forgotten(deal_set, clock):
    finish(deal_set, new_player())
    forget_replies.run()
    assert Reply.objects.exists()
    clock.shift(timedelta(days=31))
    forget_replies.run()
    assert not Reply.objects.exists()


@pytest.mark.parametrize("day", ["2027-02-30", "0001-01-01", "9999-12-31", "2027-03-09"])
def test_a_day_that_had_no_deals_is_not_found(deal_set, client_for, day):
    assert client_for().get(f"/daily/{day}/").status_code == 404


def test_a_full_challenge_says_so(deal_set, client_for, monkeypatch):
    monkeypatch.setattr(entries, "MOST_IN_A_CHALLENGE", 1)
    client_for().post("/challenges/")
    challenge = DealSet.objects.get(day=None)
    assert "is full" in client_for().post(f"/c/{challenge.slug}/play/", follow=True).text

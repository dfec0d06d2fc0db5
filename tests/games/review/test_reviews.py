import asyncio
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.limits import Limit
from engine import review as reviewing
from engine.bots import Worth, load_core
from engine.review import Report
from games.live import thinking
from games.models import MadeBy, Review
from games.review import queue, views, worker
from games.review.findings import choices_in
from games.review.past import load_past
from tests.games.positions import table_of_four
from tests.support.page import cards_in, text_of
from tests.support.tab import PATIENCE
from tests.support.together import together

from .matches import blundered, conceded


def ask(client, match, **form):
    return client.post(reverse("ask_review", args=[match.slug]), form)


def standing(client, match):
    return text_of(client.get(reverse("review", args=[match.slug])).text)


def short_matches(count):
    return [conceded(table_of_four("0 pass, 1 pass")) for _ in range(count)]


def die():
    Review.objects.update(held_until=timezone.now() - timedelta(seconds=1))


@pytest.fixture
def weighed(monkeypatch):
    """The views that were weighed, by an expert who finds every move equal."""

    def weigh(view, **options):
        views.append(view)
        return dict.fromkeys(view.legal, Worth(0, 0, 0))

    views = []
    monkeypatch.setattr(reviewing, "weigh", weigh)
    monkeypatch.setattr(worker, "core_is_loaded", lambda: True)
    return views


def test_a_blunder_is_found_stored_once_and_shown_at_its_move(run, client_for):
    load_core()
    match, client = blundered(), client_for()
    assert "Review this match" in standing(client, match)
    assert ask(client, match, place="?hand=1&move=3").url.endswith("?hand=1&move=3&seat=0&cards=open#review")
    assert "going through the moves" in standing(client, match)
    assert run(worker.review_next())

    page = client.get(reverse("replay", args=[match.slug]), {"move": 1})
    [(person, [mistake])] = page.context["players"]
    assert (person.name, mistake.made, mistake.place) == ("أبو فهد", "7S", (1, 1, 0, False))
    assert cards_in(page.context["frame"]["note"]) == {"7S", mistake.better}
    assert f"{mistake.points} points lost on average" in standing(client, match)
    assert ("It worked out this time." in standing(client, match)) == (match.score_0 > match.score_1)

    stored = Review.objects.values().get()
    ask(client_for(), match)
    assert not run(worker.review_next())
    assert Review.objects.values().get() == stored


def test_only_what_people_chose_themselves_is_judged(db):
    match = conceded(table_of_four("0 pass, 1 pass, 2 pass, 3 pass, 0 pass"))
    for seq, made_by in enumerate([MadeBy.BOT, MadeBy.CLOCK, MadeBy.SAWA, MadeBy.LAST_CARD]):
        match.moves.filter(seq=seq).update(made_by=made_by)
    [choice] = choices_in(load_past(match))
    assert (choice.move, choice.view.seat, len(choice.view.moves)) == (4, 0, 4)


def test_a_review_waits_while_live_bots_think_and_keeps_its_claim(run, client_for, weighed, monkeypatch):
    def is_busy():
        turns.append(len(weighed))
        return len(turns) in (1, 2, 4)

    turns, [match] = [], short_matches(1)
    monkeypatch.setattr(thinking, "is_busy", is_busy)
    monkeypatch.setattr(worker, "STORE_EVERY", -1)
    stores, store = [], queue.store
    monkeypatch.setattr(queue, "store", lambda *given: stores.append(given[1].percent) or store(*given))
    queue.join(match)
    run(worker.review_next())
    assert turns == [0, 0, 0, 1, 1, 2]
    assert stores == [0, 0, 35, 35, 70, 100]
    assert standing(client_for(), match).count("No clear mistake") == 2


def test_an_idle_worker_starts_as_soon_as_it_is_asked(run, client_for, weighed, monkeypatch):
    async def watched():
        made = await review_next()
        rounds.put_nowait(made)
        return made

    async def next_round():
        return await asyncio.wait_for(rounds.get(), PATIENCE)

    async def start():
        return asyncio.create_task(worker.keep_reviewing())

    rounds, review_next, [match] = asyncio.Queue(), worker.review_next, short_matches(1)
    monkeypatch.setattr(worker, "LOOK_EVERY", 10**6)
    monkeypatch.setattr(worker, "review_next", watched)
    task = run(start())
    assert not run(next_round())
    ask(client_for(), match)
    assert [run(next_round()), run(next_round())] == [True, False]
    assert Review.objects.get().finished_at
    assert not task.done()


def test_of_several_processes_one_gets_one_review(transactional_db):
    first, second = short_matches(2)
    queue.join(first)
    queue.join(second)
    claims = []
    together(*[(lambda: claims.append(queue.claim()),)] * 4)
    assert [claim.match for claim in claims if claim] == [first]


def test_a_dead_process_is_replaced_and_can_store_nothing(db):
    queue.join(*short_matches(1))
    dead = queue.claim()
    die()
    heir = queue.claim()
    assert not queue.store(dead, Report(100, []))
    assert queue.store(heir, Report(40, []))
    assert Review.objects.values_list("percent", "finished_at").get() == (40, None)


def test_a_review_that_keeps_failing_makes_way_and_can_be_asked_for_again(client_for):
    (cursed, other), client = short_matches(2), client_for()
    ask(client, cursed)
    ask(client, other)
    assert "1 review is ahead" in standing(client, other)
    for _ in range(queue.MOST_CLAIMS):
        assert queue.claim().match == cursed
        die()
    assert "could not be finished" in standing(client, cursed)
    assert queue.claim().match == other
    ask(client, cursed)
    assert "1 review is ahead" in standing(client, cursed)


def test_a_full_queue_says_so(client_for, monkeypatch):
    monkeypatch.setattr(queue, "LONGEST", 1)
    (first, second), client = short_matches(2), client_for()
    ask(client, first)
    assert "Many reviews are waiting" in client.get(ask(client, second).url).text
    assert Review.objects.get().match == first


@pytest.mark.parametrize("limit", ["REVIEWS", "REVIEWS_FROM"])
def test_asking_is_limited_but_asking_twice_costs_nothing(client_for, monkeypatch, limit):
    monkeypatch.setattr(views, limit, Limit("asks", most=1, seconds=10**10))
    (first, second), client = short_matches(2), client_for()
    assert [ask(client, match).status_code for match in (first, first, second)] == [302, 302, 429]

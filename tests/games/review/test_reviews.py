import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone, translation

from accounts.limits import Limit
from engine import review as reviewing
from engine.bots import Worth, load_core
from games.core import worker
from games.core.finished import load_finished
from games.live import bots
from games.models import Job, MadeBy
from games.models.jobs import MOST_ATTEMPTS
from games.review import jobs, views
from games.review.decider import decider
from games.review.findings import choices_in
from games.review.models import Review
from tests.games.positions import table_of_four
from tests.support.page import cards_in, text_of

from .matches import blundered, conceded, whole_match


def ask(client, match, **form):
    return client.post(reverse("ask_review", args=[match.slug]), form)


def standing(client, match):
    return text_of(client.get(reverse("review", args=[match.slug])).text)


def short_matches(count):
    return [conceded(table_of_four("0 pass, 1 pass")) for _ in range(count)]


def die():
    Job.objects.update(held_until=timezone.now() - timedelta(seconds=1))


@pytest.fixture
def weighed(monkeypatch):
    """The views that were weighed, by an expert who finds every move equal."""

    def weigh(view, **options):
        views.append(view)
        return dict.fromkeys(view.legal, Worth(0, 0, 0))

    views = []
    monkeypatch.setattr(reviewing, "weigh", weigh)
    monkeypatch.setattr(jobs, "core_is_loaded", lambda: True)
    return views


def test_a_blunder_is_found_stored_once_and_shown_at_its_move(client_for):
    load_core()
    match, client = blundered(), client_for()
    assert "Review this match" in standing(client, match)
    assert ask(client, match, place="?hand=1&move=3").url.endswith("?hand=1&move=3&seat=0&cards=open#review")
    assert "going through the moves" in standing(client, match)
    worker.run_due("reviews")

    page = client.get(reverse("replay", args=[match.slug]), {"move": 1})
    [(person, [mistake])] = page.context["players"]
    assert (person.name, mistake.made, mistake.place) == ("أبو فهد", "7S", (1, 1, 0, False))
    assert cards_in(page.context["frame"]["note"]) == {"7S", mistake.better}
    assert f"{mistake.points} points lost on average" in standing(client, match)
    assert "It worked out this time." not in standing(client, match)  # it threw a Kaboot away

    stored = Review.objects.values().get()
    ask(client_for(), match)
    assert not Job.objects.exists()
    assert Review.objects.values().get() == stored


def test_only_what_people_chose_themselves_is_judged(db):
    match = conceded(table_of_four("0 pass, 1 pass, 2 pass, 3 pass, 0 pass"))
    for seq, made_by in enumerate([MadeBy.BOT, MadeBy.CLOCK, MadeBy.SAWA, MadeBy.LAST_CARD]):
        match.moves.filter(seq=seq).update(made_by=made_by)
    [choice] = choices_in(load_finished(match))
    assert (choice.move, choice.view.seat, len(choice.view.moves)) == (4, 0, 4)


def test_a_review_waits_while_live_bots_think_and_shows_its_progress(client_for, weighed, monkeypatch):
    def is_busy():
        turns.append((len(weighed), Review.objects.get().percent))
        return len(turns) in (1, 2)

    turns, [match] = [], short_matches(1)
    monkeypatch.setattr(bots, "is_busy", is_busy)
    monkeypatch.setattr(jobs, "STORE_EVERY", -1)
    jobs.ask_for_review(match)
    worker.run_due("reviews")
    assert turns == [(1, 35), (1, 35), (1, 35), (2, 70)]
    assert standing(client_for(), match).count("No clear mistake") == 2


def test_a_review_that_keeps_failing_makes_way_and_can_be_asked_for_again(client_for):
    (cursed, other), client = short_matches(2), client_for()
    ask(client, cursed)
    ask(client, other)
    assert "1 review is ahead" in standing(client, other)
    for _ in range(MOST_ATTEMPTS):
        assert worker.claim("reviews") == jobs.make_review.queued(cursed.pk)
        die()
    assert "could not be finished" in standing(client, cursed)
    assert worker.claim("reviews") == jobs.make_review.queued(other.pk)
    ask(client, cursed)
    assert "1 review is ahead" in standing(client, cursed)


def test_a_full_queue_says_so(client_for, monkeypatch):
    monkeypatch.setattr(jobs, "LONGEST_QUEUE", 1)
    (first, second), client = short_matches(2), client_for()
    ask(client, first)
    assert "Many reviews are waiting" in client.get(ask(client, second).url).text
    assert Review.objects.get().match == first


@pytest.mark.parametrize("limit", ["REVIEWS", "REVIEWS_FROM"])
def test_asking_is_limited_but_asking_twice_costs_nothing(client_for, monkeypatch, limit):
    monkeypatch.setattr(views, limit, Limit("asks", most=1, seconds=10**10))
    (first, second), client = short_matches(2), client_for()
    assert [ask(client, match).status_code for match in (first, first, second)] == [302, 302, 429]


def test_a_review_opens_with_what_decided_the_match(db):
    finished = load_finished(whole_match())
    with translation.override("en"):
        points, number = map(int, re.findall(r"\d+", decider(finished)))
        assert decider(load_finished(blundered())) == "It ended by a concession."
    gains = [
        hand.result.points[finished.match.winner] - hand.result.points[1 - finished.match.winner]
        for hand in finished.hands
    ]
    assert 0 < gains[number - 1] <= points <= sum(gain for gain in gains if gain > 0)

import re

import pytest
from django.urls import reverse

from accounts.limits import Limit
from engine.rules import MAJLIS, SEATS
from games.core.finished import load_finished
from games.models import Match
from games.people.leaving import erase
from games.review import views
from games.review.models import Review
from games.screen.scene import PLACES
from games.stats.counting import count_finished
from games.tables import matches, seating
from tests.browser.positions import DECK as SIRA
from tests.browser.positions import FIRST_TRICK, HOKM
from tests.games.positions import ALL_PASS, UNBEATABLE, WEAK, table_of_four
from tests.support.page import cards_in, text_of
from tests.support.tables import dealt_state, new_player, play, player_at, rematch, started_table

from .matches import blundered, conceded, player_in, whole_match


def replay(client, match, query=""):
    return client.get(reverse("replay", args=[match.slug]) + query)


def frames(client, match, hand=1, seat=0):
    hand_frames = client.get(reverse("frames", args=[match.slug]), {"hand": hand, "seat": seat}).json()
    return [
        {name: hand_frames["pieces"][piece] for name, piece in frame.items()}
        for frame in hand_frames["frames"]
    ]


def every_door(client, match):
    asked = [
        client.get(reverse(name, args=[match.slug])) for name in ("replay", "frames", "review", "compared")
    ]
    return asked + [client.post(reverse(name, args=[match.slug])) for name in ("ask_review", "retry")]


def test_every_frame_of_a_match_shows_the_cards_where_they_lay(client_for):
    match, client = whole_match(rules=MAJLIS), client_for()
    for hand in load_finished(match).hands:
        bottom = hand.number % 4
        *shown, sheet = frames(client, match, hand.number, bottom)
        for frame, position in zip(shown, hand.positions(), strict=True):
            held = [frame["hand"], *(frame[f"cards_{place}"] for place in PLACES[1:])]
            assert list(map(cards_in, held)) == [set(position.held[(bottom + n) % 4]) for n in SEATS]
            assert cards_in(frame["centre"]) >= set(position.trick.cards if position.trick else ())
            assert frame["sheet"] == ""
        assert ("Score sheet" in sheet["sheet"]) == (hand.result.outcome == "played")
    assert re.findall(r'data-score="(\d+)"', sheet["scoreboard"]) == [str(match.score_0), str(match.score_1)]


@pytest.mark.parametrize(
    "moves", ["", f"{HOKM}, 0 AS, 1 8S", ALL_PASS], ids=["dealt", "a Sira is announced", "between hands"]
)
def test_nothing_of_a_match_in_play_can_be_reached(client_for, moves):
    table = table_of_four(moves, SIRA)
    for who in (table.host, None):
        answers = every_door(client_for(who), table.match)
        assert {answer.status_code for answer in answers} == {404}
        assert not any(cards_in(answer.text) for answer in answers)
    assert "A match gets its replay when it ends" in answers[0].text
    assert (Review.objects.count(), Match.objects.count()) == (0, 1)


def test_a_replay_holds_nothing_of_the_rematch_and_a_lesson_has_none(client_for):
    table, client = started_table(moves="0 sun"), client_for()
    match = conceded(table)
    before = frames(client, match)
    rematch(table)
    assert dealt_state(table).progress.match_id != match.pk
    assert frames(client, match, hand=2) == before
    Match.objects.update(mode="lesson")
    assert {answer.status_code for answer in every_door(client, match)} == {404}


def test_a_sira_is_named_when_announced_and_laid_down_only_after_the_trick(client_for):
    shown = frames(client_for(), conceded(table_of_four(f"{HOKM}, {FIRST_TRICK}", SIRA)))
    assert "Sira" in shown[6]["seat_right"]
    assert cards_in(shown[6]["centre"]) == {"AS", "8S"}
    assert cards_in(shown[8]["centre"]) >= {"KD", "QD", "JD"}
    assert "The trick goes to أبو فهد" in text_of(shown[8]["note"])


def test_a_link_opens_its_move_from_its_seat(client_for):
    match = conceded(table_of_four(f"{HOKM}, {FIRST_TRICK}", SIRA))
    page = replay(client_for(), match, "?hand=1&move=5&seat=1&cards=own")
    assert cards_in(page.context["frame"]["hand"]) == {"KD", "QD", "JD", "KS", "7H", "TC", "8H", "8S"}
    assert 'data-place="left"><i class="card" data-card="AS"' in page.text
    assert '<div id="board" >' in page.text


@pytest.mark.parametrize(
    ("query", "place"),
    [
        ("", (1, 0, 2, True)),
        ("?hand=99&move=99&seat=99", (1, 2, 3, True)),
        ("?hand=-1&move=1.5&seat=%00&cards=<b>", (1, 0, 2, True)),
        ("?move=١&seat=٠", (1, 1, 0, True)),
        ("?move=" + "9" * 5000, (1, 0, 2, True)),
    ],
    ids=["none", "too far", "nonsense", "Arabic digits", "huge"],
)
def test_a_damaged_link_leads_to_the_nearest_place(client_for, query, place):
    match = conceded(table_of_four("0 sun"))
    assert replay(client_for(player_in(match, 2)), match, query).context["place"] == place


def test_us_is_the_visitors_own_team_from_any_seat_and_a_stranger_gets_names(client_for):
    match = blundered()
    ours, theirs = match.score_0, match.score_1
    own = text_of(frames(client_for(player_in(match)), match, seat=1)[-1]["scoreboard"])
    assert own.startswith(f"Us {ours} Them {theirs}")
    assert text_of(frames(client_for(), match)[-1]["scoreboard"]).startswith(f"أبو فهد {ours} Salem {theirs}")


def test_each_way_that_a_hand_ends_is_told(client_for):
    def last(match):
        return " ".join(text_of(frames(client_for(), match)[-1][name]) for name in ("sheet", "note"))

    assert "the same dealer deals again" in last(conceded(table_of_four("2 kawesh", WEAK, rules=MAJLIS)))
    assert "Nobody bought" in last(conceded(table_of_four(ALL_PASS)))
    assert "Sawa" in last(conceded(table_of_four("0 sun, 0 sawa", UNBEATABLE)))
    assert "It ended by a concession" in last(conceded(table_of_four("0 sun")))
    table = table_of_four()
    matches.close_table(table)
    assert "The match was abandoned" in last(table.match)


def test_a_seat_bears_the_name_of_whoever_held_it_then(client_for):
    table = table_of_four("0 pass")
    erase(player_at(table, 3))
    seating.leave(table.pk, player_at(table, 1).pk)
    play(table, "1 pass")
    late = new_player("<i>Late</i>")
    table.seats.get(number=1).past_players.add(late)  # so that they need not wait for the next deal
    seating.sit(table.pk, late.pk, 1)
    play(table, "2 pass")
    shown = frames(client_for(), conceded(table))
    assert [re.search("<bdi>(.*?)</bdi>", frame["seat_right"])[1] for frame in shown[:3]] == [
        "Sara",
        "Salem",
        "&lt;i&gt;Late&lt;/i&gt;",
    ]
    assert "A former player" in shown[0]["seat_left"]


@pytest.mark.parametrize("public", [False, True])
def test_only_a_public_match_is_listed_or_indexed(client_for, public):
    match = conceded(table_of_four("0 sun"))
    Match.objects.update(public=public)
    count_finished()
    host, link = player_in(match), f'href="{reverse("replay", args=[match.slug])}"'
    profile = reverse("profile", args=[host.slug])
    assert link in client_for(host).get(match.table.get_absolute_url()).text
    assert link in client_for(host).get(profile).text
    assert (link in client_for().get(profile).text) == public
    assert ('content="noindex"' not in replay(client_for(), match).text) == public


def test_hands_are_shown_at_a_limited_rate(client_for, monkeypatch):
    monkeypatch.setattr(views, "HANDS_SHOWN", Limit("frames", most=1, seconds=10**10))
    match, client = conceded(table_of_four()), client_for()
    assert [replay(client, match).status_code for _ in range(2)] == [200, 429]

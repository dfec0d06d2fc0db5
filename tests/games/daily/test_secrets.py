"""Until a player has finished, or the day has ended, nothing gives them a hidden card of it."""

import re
from datetime import timedelta

import pytest

from games.daily.models import DealSet
from games.models import Match, Table
from games.tables import votes
from tests.support.tables import new_player

from .playing import finish, play_deal, start


def doors_open_to(client, match):
    answers = {
        page: client.get(f"/m/{match.slug}/{page}").status_code
        for page in ("", "frames/", "review/", "record.json")
    }
    answers |= {
        page: client.post(f"/m/{match.slug}/{page}").status_code for page in ("again/", "review/ask/")
    }
    return {page for page, status in answers.items() if status != 404}


@pytest.fixture(params=["day", "challenge"])
def any_set(request, deal_set):
    return deal_set if request.param == "day" else DealSet.objects.create(seed=deal_set.seed)


def test_a_player_sees_their_own_deals_only_after_the_fourth(any_set, client_for):
    play_deal(table := start(any_set, player := new_player()))
    client, match = client_for(player), Match.objects.get()
    assert not doors_open_to(client, match)
    assert client.get(f"/t/{table.slug}/last-hand/").status_code == 404
    assert client.get("/me/data.json").json()["matches"][0]["record"] is None
    assert any_set.seed not in client.get(any_set.get_absolute_url()).text
    finish(any_set, player)
    assert len(doors_open_to(client, match)) == 6
    assert client.get("/me/data.json").json()["matches"][0]["record"]


def test_another_player_s_links_open_only_for_who_has_finished(any_set, client_for, open_tab):
    finish(any_set, first := new_player())
    match, table = Match.objects.first(), Table.objects.get()
    client_for(first).post(f"/m/{match.slug}/again/")
    retry = Table.objects.latest("pk")
    votes.vote(retry.pk, first.pk, votes.Vote.CONCEDE)
    start(any_set, other := new_player())
    for client in (client_for(), client_for(other)):
        assert not doors_open_to(client, match)
        assert doors_open_to(client, retry.match) <= {""}  # which only leads to the original's
        assert client.get(f"/t/{retry.slug}/last-hand/").status_code == 404
    assert "data-card" not in "".join(open_tab(table, other).panels.values())
    finish(any_set, other)
    assert "record.json" in doors_open_to(client_for(other), match)


def test_the_turn_opens_a_day_to_all_but_those_still_playing_it(deal_set, clock, client_for):
    finish(deal_set, new_player())
    start(deal_set, late := new_player())
    clock.shift(timedelta(days=1))
    assert "record.json" in doors_open_to(client_for(), Match.objects.first())
    assert not doors_open_to(client_for(late), Match.objects.first())
    assert deal_set.seed not in client_for(late).get(deal_set.get_absolute_url()).text


def test_the_line_to_share_names_no_card_or_call(deal_set, client_for):
    finish(deal_set, player := new_player())
    line = client_for(player).get("/daily/").text.split('data-text="')[1].split('"')[0]
    title, marks, result = line.rsplit(" ", 2)
    assert (title, len(marks)) == ("Baloot · The daily deal 10 March", 4)
    assert int(result.strip("\u2066\u2069")) == client_for(player).get("/daily/").context["against_par"]


def test_a_try_cannot_be_handed_to_someone_who_has_not_finished(any_set, client_for):
    finish(any_set, first := new_player())
    replay = f"/m/{Match.objects.first().slug}/"
    retry = client_for(first).post(f"{replay}again/").url
    link = re.search(r"/t/\w+/seat/[^/]+/", client_for(first).get(f"{retry}seat-link/").text)[0]
    client_for(other := new_player()).post(link)
    assert not other.seats.exists()
    assert "play-first" in client_for(other).get(replay).text

from collections import Counter
from datetime import timedelta
from random import Random

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player, User
from accounts.signing_in import adopt, claim
from games.daily.entries import tally
from games.daily.models import DealSet, Entry
from games.daily.rankings import streak_of
from games.groups.models import Group
from games.people.leaving import erase
from tests.games.friends.support import befriend
from tests.support.accounts import register
from tests.support.tables import new_player

from .playing import DAY, finish, play_deal, start


def finished(deal_set, player, margins):
    done = {"finished_at": timezone.now(), "is_listed": player.user_id is not None}
    entry = player.entries.create(deal_set=deal_set, margins=margins, total=sum(margins), **done)
    tally(entry, +1)
    return entry


def listed(client):
    return [one.player.name for one in client.get("/daily/").context["ranking"]]


def test_a_guest_is_ranked_among_all_and_listed_once_they_sign_up(deal_set, client_for):
    entry = finish(deal_set, guest := new_player("Guest"))
    finished(deal_set, register(new_player("Account")), [entry.total + 1, 0, 0, 0])
    assert "Rank 2 of 2" in client_for(guest).get("/daily/").text
    assert listed(client_for()) == ["Account"]
    adopt(guest, User.objects.create(username="new"))
    assert listed(client_for()) == ["Account", "Guest"]
    Player.objects.filter(name="Account").update(banned_until=timezone.now() + timedelta(days=1))
    assert listed(client_for()) == ["Guest"]


def test_a_group_ranks_its_own_members_guests_too(deal_set, client_for):
    entry = finish(deal_set, me := new_player("Me"))
    group = Group.objects.create(name="Thursdays", rules={}, clock=0)
    for player in (me, friend := new_player("Friend")):
        group.members.create(player=player)
    for player in (friend, new_player("Stranger")):
        finished(deal_set, player, entry.margins)
    ((_group, ranking),) = client_for(me).get("/daily/").context["groups"]
    assert [(one.place, one.player.name) for one in ranking] == [(1, "Me"), (1, "Friend")]


def test_friends_are_ranked_once_one_has_played(deal_set, client_for):
    me, friend = befriend()
    entry = finish(deal_set, me)
    assert not client_for(me).get("/daily/").context["among_friends"]
    finished(deal_set, friend, [entry.total + 1, 0, 0, 0])
    assert [one.player for one in client_for(me).get("/daily/").context["among_friends"]] == [friend, me]


def test_a_streak_lasts_until_a_whole_day_is_missed(deal_set, clock):
    player = new_player()
    for ago in (1, 2, 4):
        finished(DealSet.objects.create(day=DAY - timedelta(days=ago)), player, [0] * 4)
    assert streak_of(player) == 2
    clock.shift(timedelta(days=1))
    assert streak_of(player) == 0


def test_a_guest_who_signs_in_goes_on_with_their_deal(deal_set, client_for):
    play_deal(table := start(deal_set, guest := new_player()), most=10)
    claim(guest.pk, (account := register()).user)
    assert client_for(account).post("/daily/play/").url == table.get_absolute_url()
    assert finish(deal_set, account).is_listed
    assert len(client_for(account).get("/me/data.json").json()["deal_sets"][0]["margins"]) == 4


def test_the_first_of_a_guest_s_and_an_account_s_tries_counts(deal_set, client_for):
    first = finish(deal_set, guest := new_player())
    finish(deal_set, account := register(), player=None)
    start(deal_set, unfinished := new_player())
    for each in (guest, unfinished):
        claim(each.pk, account.user)
    page = client_for(account).get("/daily/")
    assert (page.context["entry"], page.context["players"]) == (first, 1)


@pytest.mark.parametrize("played", [0, 2])
def test_a_bad_start_is_not_wiped_by_playing_again_as_a_guest(deal_set, played):
    account, begun = register(), []
    for _ in range(played):
        begun.append(play_deal(start(deal_set, account)).progress.match_id)
    start(deal_set, account)
    again = list(finish(deal_set, guest := new_player()).matches.order_by("pk").values_list("pk", flat=True))
    claim(guest.pk, account.user)
    entry = Entry.objects.get()
    assert {one.pk for one in entry.matches.all()} == {*begun, *again[played:]}
    assert entry.is_listed
    assert deal_set.tallies.get(number=0, entries=1).margin == entry.total


def test_practice_leaves_the_result_of_the_day_in_sight(deal_set, clock, client_for):
    finish(deal_set, player := new_player())
    clock.shift(timedelta(days=3))
    client_for(player).post(reverse("play_set", args=[deal_set.slug]), {"again": ""})
    assert "Rank 1 of 1" in client_for(player).get(deal_set.get_absolute_url()).text


def test_tallies_equal_a_recount_through_merges_and_deletions(deal_set):
    random, account = Random(17), register()
    players = [account, *(new_player() for _ in range(30))]
    for player in players:
        finished(deal_set, player, [random.randint(-3, 3) for _ in range(4)])
    for guest in random.sample(players[1:], 12):
        claim(guest.pk, account.user) if random.random() < 0.5 else erase(guest)
    entries = Entry.objects.filter(counts=True)
    recount = Counter(pair for entry in entries for pair in enumerate([entry.total, *entry.margins]))
    assert {(t.number, t.margin): t.entries for t in deal_set.tallies.exclude(entries=0)} == recount


def test_a_challenge_shows_results_side_by_side_as_they_come(deal_set, client_for):
    client_for(first := new_player("First")).post("/challenges/")
    challenge = DealSet.objects.get(day=None)
    finish(challenge, first)
    address, friend = challenge.get_absolute_url(), new_player("Friend")
    assert "<bdi>First</bdi> challenges you" in client_for().get(address).text
    play_deal(start(challenge, friend))
    assert "1/4" in client_for(first).get(address, headers={"HX-Request": "true"}).text
    finish(challenge, friend)
    one, other = client_for(first).get(address).context["ranking"]
    assert (one.by_deal, one.place) == (other.by_deal, other.place)

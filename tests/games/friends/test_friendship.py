import re

import pytest

from accounts.models import Player
from accounts.signing_in import claim
from games.friends import friendship
from games.friends.friendship import friends_of, requests_to, standing_with
from games.friends.models import Request
from games.people.leaving import erase
from games.tables import hosting
from moderation.ignoring import take_stance
from tests.support.accounts import register
from tests.support.tables import make_majlis, new_player, started_table

from .support import befriend


def statuses(client):
    return re.findall(r'data-friend="(\w+)"', client.get("/friends/").text)


def test_a_visitor_asks_by_a_personal_link_and_the_other_accepts(client_for):
    owner = new_player()
    link = re.search(r"/friends/\w{12}/", client_for(owner).get("/friends/").text)[0]
    client_for().post(link)
    (visitor,) = requests_to(owner.pk)
    assert not friends_of(visitor.pk)
    client_for(owner).post(f"/friends/{visitor.slug}/")
    assert (list(friends_of(owner.pk)), list(friends_of(visitor.pk))) == ([visitor], [owner])
    assert not requests_to(owner.pk)


def test_a_declined_request_looks_unanswered_and_does_not_come_back(client_for):
    asker, other = new_player(), new_player()
    for _ in range(2):
        client_for(asker).post(f"/friends/{other.slug}/")
        client_for(other).post(f"/friends/{asker.slug}/", {"do": "decline"})
    assert (standing_with(asker, other), list(requests_to(other.pk))) == ("asked", [])


def test_taking_a_request_back_to_ask_again_has_a_limit(client_for):
    client, address = client_for(new_player()), f"/friends/{new_player().slug}/"
    for _ in range(friendship.REQUESTS_TO_ONE.most):
        client.post(address)
        client.post(address, {"do": "remove"})
    assert client.post(address).status_code == 429


def test_a_block_ends_it_silently(client_for, looking):
    blocker, blocked = befriend()
    looking[blocker.pk] = 0
    take_stance(blocker, blocked, "block")
    assert not statuses(client_for(blocked))
    page = client_for(blocked).post(f"/friends/{blocker.slug}/", follow=True)
    assert not list(page.context["messages"])
    assert (standing_with(blocked, blocker), list(requests_to(blocker.pk))) == ("asked", [])
    assert "Undo that first" in client_for(blocker).post(f"/friends/{blocked.slug}/", follow=True).text


def test_only_friends_see_who_is_here_and_anyone_can_hide(client_for, looking):
    me, friend = befriend()
    friendship.ask(me, stranger := new_player())
    looking |= {friend.pk: 0, stranger.pk: 0}
    assert statuses(client_for(me)) == ["online"]
    looking[friend.pk] = started_table().pk
    assert statuses(client_for(me)) == ["playing"]
    client_for(friend).post("/friends/", {"do": "hide"})
    assert statuses(client_for(me)) == ["offline"]
    assert "Friends online" not in client_for(me).get("/").text


@pytest.mark.parametrize("why_not", ["", "watching is off", "not the host", "a majlis"])
def test_a_friend_s_match_can_be_watched_where_that_is_theirs_to_allow(client_for, looking, why_not):
    table = started_table((0, 1))
    me, friend = befriend(other=table.seats.get(number=int(why_not == "not the host")).player)
    looking[friend.pk] = table.pk
    if why_not == "watching is off":
        hosting.allow_watching(table.pk, table.host_id, False)
    if why_not == "a majlis":
        make_majlis(table)
    assert (table.slug in client_for(me).post(f"/friends/{friend.slug}/watch/").url) == (not why_not)


def test_people_lately_played_with_are_suggested_until_they_are_asked(db):
    host, *others = (seat.player for seat in started_table((0, 1, 2)).seats.all()[:3])
    friendship.ask(host, others[0])
    assert list(friendship.suggestions_for(host)) == [others[1]]


def test_friends_follow_a_guest_and_go_with_the_account(client_for):
    guest, friend = befriend()
    account, shared = befriend(register())
    for other in (account, shared):
        befriend(guest, other)
    client_for(guest).post("/friends/", {"do": "hide"})
    claim(guest.pk, account.user)
    data = client_for(account).get("/me/data.json").json()
    assert ({one["slug"] for one in data["friends"]}, data["appears_offline"]) == (
        {friend.slug, shared.slug},
        True,
    )
    erase(Player.objects.get(pk=account.pk))
    assert not Request.objects.exists()


def test_a_request_leads_back_only_within_the_site(client_for):
    for back in ("//example.com/", "https://example.com/", "/\\example.com"):
        assert client_for().post(f"/friends/{new_player().slug}/", {"next": back}).url == "/friends/"

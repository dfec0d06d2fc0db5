import pytest

from games.core.alerts import alert_for
from games.friends.invitations import INVITATIONS_TO_ONE
from games.lobby.models import Ticket
from games.models import Match, Table
from games.tables import matches, seating
from moderation.ignoring import take_stance
from tests.games.positions import names_at
from tests.support.tables import new_player, started_table

from .support import befriend


def invite(client, friend, **fields):
    return client.post(f"/friends/{friend.slug}/invite/", fields)


def accept(client_for, player):
    return client_for(player).post(alert_for(player.pk).accept.address)


def test_three_taps_bring_three_friends_to_one_table_and_the_first_is_the_partner(client_for):
    host = new_player("Host")
    friends = [befriend(host, new_player(name))[1] for name in "ABC"]
    addresses = {invite(client_for(host), friend).url for friend in friends}
    assert {accept(client_for, friend).url for friend in friends} == addresses
    assert names_at(Table.objects.get()) == ["Host", "B", "A", "C"]
    assert not any(alert_for(friend.pk) for friend in friends)


def test_a_friend_invited_to_a_running_match_sits_from_the_next_deal(client_for):
    host, friend = befriend((table := started_table()).host)
    invite(client_for(host), friend, table=table.slug)
    accept(client_for, friend)
    assert table.seats.get(number=2).newcomer == friend


def test_a_friend_is_invited_as_a_partner_in_a_quick_match(client_for):
    host, friend = befriend()
    assert (
        invite(client_for(host), friend, **{"as": "partner"}).url
        == accept(client_for, friend).url
        == "/quick/"
    )
    assert len(set(Ticket.objects.values_list("party"))) == Ticket.objects.count() - 1 == 1


def fill(table, host, friend):
    for seat in (1, 2, 3):
        seating.sit(table.pk, new_player().pk, seat)


@pytest.mark.parametrize(
    "lapse",
    [
        fill,
        lambda table, host, friend: matches.close_table(table),
        lambda table, host, friend: seating.leave(table.pk, host.pk),
        lambda table, host, friend: take_stance(friend, host, "block"),
    ],
)
def test_an_invitation_lapses(client_for, lapse):
    host, friend = befriend()
    invite(client_for(host), friend)
    address = alert_for(friend.pk).accept.address
    lapse(Table.objects.get(), host, friend)
    assert alert_for(friend.pk) is None
    assert client_for(friend).post(address).status_code == 410


def test_nobody_can_be_pestered(client_for):
    (host, friend), stranger = befriend(), new_player()
    invite(client_for(stranger), friend)
    assert (alert_for(friend.pk), Table.objects.count()) == (None, 0)
    for _ in range(INVITATIONS_TO_ONE.most):
        invite(client_for(host), friend)
        client_for(friend).post(alert_for(friend.pk).dismiss.address)
    invite(client_for(host), friend)
    assert alert_for(friend.pk) is None


def test_only_someone_seated_can_invite_to_a_table(client_for):
    host, friend = befriend()
    assert invite(client_for(host), friend, table=started_table().slug).status_code == 404


def test_a_notification_leads_to_the_invitation_and_not_to_the_table_s_link(push_service, client_for):
    host, friend = befriend()
    phone = push_service.subscribe(friend)
    invite(client_for(host), friend)
    (message,) = push_service.sent()
    assert "<bdi>Fahad</bdi> is waiting" in phone.get(message["address"]).text
    assert client_for().get(message["address"]).status_code == 410


def test_nobody_in_a_quick_match_joins_or_makes_a_party(client_for):
    host, friend = befriend(new_player(), started_table((0, 1)).host)
    Match.objects.update(matchmade=True)
    for one, other in ((host, friend), (friend, host)):
        invite(client_for(one), other, **{"as": "partner"})
    assert accept(client_for, friend).url == Table.objects.get().get_absolute_url()
    assert Ticket.objects.get().player == host


def test_an_inviter_who_wandered_off_is_called_back_to_their_partner(client_for):
    host, friend = befriend()
    invite(client_for(host), friend, **{"as": "partner"})
    client_for(host).post("/quick/check/?do=step-away")
    accept(client_for, friend)
    assert alert_for(host.pk).accept.hook == "accept-match"


def test_watching_someone_who_plays_alone_gives_no_seat_until_they_invite(client_for, looking):
    host, friend = befriend((table := started_table()).host)
    Table.objects.update(code=None)
    looking[host.pk] = table.pk
    assert client_for(friend).post(f"/friends/{host.slug}/watch/").url == table.get_absolute_url()
    client_for(friend).post(f"{table.get_absolute_url()}sit/", {"seat": 2})
    assert table.seats.get(number=2).newcomer is None
    invite(client_for(host), friend, table=table.slug)
    accept(client_for, friend)
    assert table.seats.get(number=2).newcomer == friend

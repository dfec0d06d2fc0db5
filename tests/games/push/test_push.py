from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games.core.days import today
from games.core.worker import run_due
from games.daily.jobs import remind
from games.daily.models import DealSet
from games.push.models import Subscription
from games.push.sending import public_key
from games.tables import seating
from tests.support.accounts import register
from tests.support.tables import new_player, started_table, waiting_table


def sit_down(table, name="Sara"):
    seating.sit(table.pk, (friend := new_player(name)).pk, 2)
    seating.leave(table.pk, friend.pk)


def test_a_host_who_is_away_is_told_in_their_language_that_a_friend_has_sat_down(push_service):
    push_service.subscribe((table := waiting_table()).host, "ar")
    sit_down(table)
    (message,) = push_service.sent()
    assert message["body"] == "\u2068Sara\u2069 في جلستك الآن."
    assert (message["address"], message["signer"]) == (table.get_absolute_url(), public_key())
    assert 0 < message["ttl"] <= 300


def test_nothing_is_pushed_to_someone_who_is_looking_or_already_playing(push_service, looking):
    for table in (waiting := waiting_table(), started_table()):
        push_service.subscribe(table.host)
        looking[waiting.host_id] = 0
        sit_down(table)
    assert not push_service.sent()


def test_a_kind_can_be_turned_off(push_service):
    client = push_service.subscribe((table := waiting_table()).host)
    client.post("/me/notifications/", {"invitation": "on"})
    sit_down(table)
    assert not push_service.sent()
    assert client.get("/me/data.json").json()["notifications"]["seated"] is False


def test_signing_out_ends_it_for_that_browser_alone(push_service):
    account = register((table := waiting_table()).host)
    phone, _laptop = (push_service.subscribe(account) for _ in range(2))
    phone.post("/accounts/logout/")
    sit_down(table)
    assert len(push_service.sent()) == 1


def test_a_browser_belongs_to_whoever_subscribed_in_it_last(push_service, client_for):
    subscription, second = push_service.subscription(), new_player()
    for player in (new_player(), second):
        client_for(player).post("/push/", subscription)
    assert Subscription.objects.get().player == second


@pytest.mark.parametrize(("status", "is_kept"), [(404, False), (410, False), (500, True), (307, True)])
def test_only_an_ended_subscription_is_dropped_and_no_redirect_is_followed(push_service, status, is_kept):
    push_service.subscribe((table := waiting_table()).host)
    push_service.status = status
    sit_down(table)
    assert (len(push_service.sent()), Subscription.objects.exists()) == (1, is_kept)


def test_a_service_that_hangs_holds_up_neither_the_table_nor_the_next_message(push_service):
    push_service.subscribe((table := waiting_table()).host)
    push_service.awake.clear()
    for name in ("First", "Second"):
        sit_down(table, name)
        run_due("push")
        assert name in push_service.messages.get(timeout=30)["body"]
    push_service.awake.set()


def test_what_was_queued_before_a_long_stop_is_dropped(push_service):
    push_service.subscribe((table := waiting_table()).host)
    sit_down(table)
    with time_machine.travel(timezone.now() + timedelta(hours=1)):
        assert not push_service.sent()


@pytest.mark.parametrize(
    ("endpoint", "status"),
    [
        ("https://fcm.googleapis.com/fcm/send/x", 204),
        ("https://web.push.apple.com/x", 204),
        ("http://fcm.googleapis.com/x", 400),
        ("https://fcm.googleapis.com:8443/x", 400),
        ("https://fcm.googleapis.com.example.com/x", 400),
        ("https://fcm.googleapis.com@example.com/x", 400),
        ("https://example.com\\.push.apple.com/x", 400),
        ("https://example.com#.push.apple.com", 400),
        ("https://[x/", 400),
        ("", 400),
    ],
)
def test_only_a_known_service_s_address_is_stored(push_service, client_for, endpoint, status):
    subscription = push_service.subscription() | {"endpoint": endpoint}
    assert client_for(new_player()).post("/push/", subscription).status_code == status


def test_the_daily_deal_is_only_for_who_asked_and_has_not_played(push_service):
    push_service.subscribe(new_player())
    for player in (new_player(), played := new_player()):
        push_service.subscribe(player, kind="daily")
    played.entries.create(deal_set=DealSet.objects.create(day=today()))
    remind.run(str(today()))
    assert [message["address"] for message in push_service.sent()] == ["/daily/"]

"""Friends, invitations and notifications, through the page hooks."""

import json

from playwright.sync_api import expect

from games.friends.friendship import friends_of
from games.push.models import Subscription
from tests.games.friends.support import befriend
from tests.support.accounts import EMAIL, PASSWORD
from tests.support.push import PushService
from tests.support.tables import new_player, started_table, waiting_table

from .axe import serious_faults
from .pages import ENABLED, action, set_hidden, settle, until, wait_until_live

# Headless Chromium has no push service to subscribe to, so its answer is played here.
SUBSCRIBING = """
  const subscription = { toJSON: () => (%s) };
  PushManager.prototype.subscribe = async () => subscription;
  Object.defineProperty(Notification, "permission", { get: () => sessionStorage.permission ?? "default" });
  Notification.requestPermission = async () => (sessionStorage.permission = "granted");
"""


def row(page, status):
    return page.locator(f'[data-friend="{status}"]')


def test_two_become_friends_and_one_tap_rings_the_other_at_their_table(site):
    table = started_table()
    host, friend = site.visitor(me := new_player("Fahad")), site.visitor(table.host)
    friend.goto("/friends/")
    host.goto(f"/p/{table.host.slug}/")
    action(host, "add-friend").tap()
    action(friend, "add-friend").tap()
    until(lambda: friends_of(me.pk).exists())
    host.goto("/friends/")
    expect(row(host, "online")).to_be_visible()
    assert not serious_faults(host)
    set_hidden(friend, True)
    expect(row(host, "offline")).to_be_visible()
    friend.goto(table.get_absolute_url())
    action(row(host, "playing"), "invite").tap()
    wait_until_live(host)

    expect(action(friend, "accept-invite")).to_be_visible()
    alert, cards = friend.locator("#alert").bounding_box(), friend.locator(".floor").bounding_box()
    assert alert["y"] + alert["height"] < cards["y"] + 20
    assert not serious_faults(friend)
    action(friend, "accept-invite").tap()
    expect(friend).to_have_url(host.url)
    expect(action(host, "sit")).to_have_count(2)


def test_an_invitation_from_the_table_goes_when_the_table_does(site):
    table = waiting_table()
    friend, host = site.visitor(befriend(table.host)[1]), site.seated(table)
    friend.goto("/puzzles/")
    action(host, "invite-friends").tap()
    expect(host.locator("#friends-dialog form").first).to_be_attached()
    settle(host)
    assert not serious_faults(host)
    action(host, "invite").tap()
    expect(host.get_by_text("Invited")).to_be_visible()
    expect(action(friend, "accept-invite")).to_be_visible()
    host.evaluate("document.getElementById('leave').submit()")
    expect(friend.locator("#alert")).to_be_hidden()


def test_someone_is_asked_from_their_seat(site):
    table = started_table((0, 1))
    page = site.seated(table)
    page.locator("#seat_right .avatar").tap()
    action(page, "add-friend").tap()
    expect(page.locator("#person-dialog")).to_contain_text("Asked")


def test_a_search_goes_on_at_a_table_of_bots_and_asks_when_four_are_found(site):
    busy, *others = pages = [site.visitor() for _ in range(4)]
    for page in pages:
        page.goto("/lobby/")
    action(busy, "quick-match").tap()
    action(busy, "meanwhile-bots").tap()
    expect(busy.locator(ENABLED).first).to_be_visible()
    expect(busy.locator("#alert")).to_contain_text("Looking for players")
    for page in others:
        action(page, "quick-match").tap()
    action(busy, "accept-match").tap()
    others[0].wait_for_url("**/t/*/")
    expect(busy).to_have_url(others[0].url)


def test_permission_is_asked_at_a_tap_and_lasts_through_a_sign_up_until_the_sign_out(site):
    with PushService() as service:
        endpoint, keys = "https://fcm.googleapis.com/never-sent-to", service.subscription()
    script = SUBSCRIBING % json.dumps({"endpoint": endpoint, "keys": keys | {"endpoint": endpoint}})
    page = site.visitor(script=script, service_workers="allow")
    page.goto("/")
    action(page, "play-friends").tap()
    wait_until_live(page)
    assert page.evaluate("Notification.permission") == "default"
    action(page, "notify").tap()
    session = until(Subscription.objects.first).session_id

    page.goto("/accounts/signup/")
    page.locator("[name=email]").fill(EMAIL)
    page.locator("[name=password1]").fill(PASSWORD)
    page.keyboard.press("Enter")
    assert until(Subscription.objects.exclude(session=session).first).player.user_id
    page.goto("/accounts/logout/")
    page.get_by_role("button", name="Sign out").tap()
    until(lambda: not Subscription.objects.exists())

"""Signing up, in and out, in the middle of play."""

import json
import re
import uuid

import pytest
from playwright.sync_api import expect

from accounts.models import User
from games.models import Table
from games.stats.counting import count_finished
from tests.games.people.history import finished_match
from tests.support.accounts import PASSWORD, register
from tests.support.tables import new_player, player_at

from .axe import serious_faults
from .pages import action, cards_in, move, open_dialog, until, wait_until_live
from .positions import HOKM, dealt

SMALL_TARGETS = """() => [...document.querySelectorAll("main :is(a, button, .switch, .field input)")]
  .filter((one) => one.offsetParent && Math.min(one.offsetWidth, one.offsetHeight) < 44)
  .map((one) => one.outerHTML)"""


@pytest.fixture
def email():
    """New for each test, since a module shares its database."""
    return f"{uuid.uuid4().hex}@example.com"


def submit(page, **fields):
    for name, value in fields.items():
        page.locator(f"main [name={name}]").fill(value)
    with page.expect_navigation():
        page.locator("main form > button").last.tap()


def say_these_are_mine(page):
    with page.expect_navigation():
        page.get_by_role("button", name="Yes, these are mine").tap()


def other_tab(page, address):
    tab = page.context.new_page()
    tab.goto(address)
    return tab


def matches_listed(page):
    page.goto("/me/")
    page.get_by_role("link", name="My profile and matches").tap()
    page.get_by_role("link", name="Against the computer").tap()
    page.wait_for_url("**against=bots")
    return page.locator('a[href^="/m/"]')


def test_a_guest_who_hosts_signs_in_during_a_hand(site, email):
    table, player = dealt(HOKM, people=(0, 1)), register(email=email)
    page, friend = site.seated(table, 0), site.seated(table, 1)
    cards = cards_in(page, "#hand")
    open_dialog(page, "menu-dialog").get_by_role("link", name="Sign in").tap()
    submit(page, login=email.upper(), password=PASSWORD)
    say_these_are_mine(page)
    wait_until_live(page)
    assert cards_in(page, "#hand") == cards
    assert Table.objects.get(pk=table.pk).host == player
    expect(friend.locator("#seat_left .name")).to_have_text("Fahad")
    move(page, "AS").tap()
    expect(move(friend, "KS")).to_be_enabled()


def test_an_account_already_at_the_table_never_sees_two_hands(site, email):
    table = dealt(HOKM, people=(0, 1))
    register(player_at(table, 1), email)
    page, own = site.seated(table, 0), site.seated(table, 1)
    guest_cards, own_cards = cards_in(page, "#hand"), cards_in(own, "#hand")
    tab = other_tab(page, f"/accounts/login/?next={table.get_absolute_url()}")
    submit(tab, login=email, password=PASSWORD)
    say_these_are_mine(tab)
    wait_until_live(tab)
    assert cards_in(tab, "#hand") == own_cards
    expect(page.locator(f'#hand [data-card="{guest_cards[-1]}"]')).to_have_count(0)
    assert player_at(table, 0) is None


def test_history_is_kept_once_and_the_next_guest_inherits_nothing(site, email):
    first, second = new_player("First"), new_player("Second")
    account = register(email=f"other-{email}")
    for player in [first] * 2 + [second] * 2 + [account] * 3:
        finished_match(player)
    count_finished()

    page = site.visitor(first)
    page.goto("/accounts/signup/")
    expect(page.locator("main [name=name]")).to_have_value("First")
    submit(page, email=email, password1=PASSWORD)
    expect(matches_listed(page)).to_have_count(2)

    page = site.visitor(second)
    page.goto("/accounts/login/")
    submit(page, login=account.user.email, password=PASSWORD)
    say_these_are_mine(page)
    expect(matches_listed(page)).to_have_count(5)

    page.goto("/accounts/logout/")
    submit(page)
    action(page, "play-friends").tap()
    wait_until_live(page)
    expect(matches_listed(page)).to_have_count(0)
    expect(page.locator("h1")).not_to_have_text(re.compile("Fahad|Second"))


@pytest.mark.parametrize("name", ["أبو فهد", "مُحَمَّد", "سعد_99"])
def test_a_name_is_unchanged_everywhere(site, email, name):
    table = dealt(HOKM, people=(0, 1))
    player = player_at(table, 0)
    player.rename("Guest")
    page, friend = site.visitor(player), site.seated(table, 1)
    page.goto("/accounts/signup/?next=/me/")
    submit(page, name=name, email=email, password1=PASSWORD)
    expect(page.locator("h1")).to_have_text(name)
    expect(friend.locator("#seat_left .name")).to_have_text(name)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download my data").tap()
    assert json.loads(download.value.path().read_bytes())["player"]["name"] == name

    User.objects.filter(email=email).update(is_staff=True, is_superuser=True)
    page.goto(f"/admin/accounts/player/?q={name}")
    expect(page.locator("#result_list li", has_text=email).get_by_role("link")).to_have_text(name)


def test_signing_out_in_another_tab_takes_the_cards_away_and_a_bot_plays_on(site, email):
    table = dealt(HOKM, people=(0, 1), clock=15)
    register(player_at(table, 0), email)
    page, heard = site.seated(table, 0), []
    site.others(table, seats=[1])
    page.on("websocket", lambda socket: socket.on("framereceived", heard.append))
    page.reload()
    wait_until_live(page)
    submit(other_tab(page, "/accounts/logout/"))
    expect(page.get_by_text("A seat is free")).to_be_visible()
    expect(page.locator("#hand [data-card], [data-move]")).to_have_count(0)
    assert any("You signed in or out in another tab" in frame for frame in heard)
    assert until(lambda: table.match.moves.filter(seat=0).exclude(made_by="person").exists(), 60)


@pytest.mark.parametrize("locale", ["ar", "en"])
def test_the_pages_are_accessible(site, email, locale):
    guest = site.visitor(new_player(), locale=locale)
    account = site.visitor(register(email=email), locale=locale)
    shared = ["/me/", "/me/delete/"]
    for page, addresses in (
        (guest, ["login", "signup", "password/reset"]),
        (account, ["email", "password/change", "logout"]),
    ):
        for address in [*shared, *(f"/accounts/{name}/" for name in addresses)]:
            page.goto(address)
            assert serious_faults(page) + page.evaluate(SMALL_TARGETS) == [], address
    guest.goto("/accounts/signup/")
    submit(guest, email="nobody")
    assert serious_faults(guest) == []

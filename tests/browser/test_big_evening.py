"""Nine people, one link, two processes and a restart."""

import os
import re

import pytest
from playwright.sync_api import expect

from games.groups.models import Group
from games.models import Match, Seat, Table
from tests.support.server import Server
from tests.support.services import Redis
from tests.support.tables import database_url

from .pages import action, play_on, until, wait_until_live

NAMES = ["Fahad", "Sara", "Khalid", "Noura", "Saad", "Reem", "Majid", "Huda"]


@pytest.fixture(scope="module")
def server(browser, transactional_db):
    if not Redis.is_installed():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("install Redis")
    with Redis() as redis:
        shared = {"DATABASE_URL": database_url(), "REDIS_URL": redis.url, "SECRET_KEY": "s" * 50}
        with Server(BALOOT_PACE=0, **shared) as one, Server(BALOOT_PACE=0, **shared) as one.other:
            yield one


def arrive(site, server, link):
    page = site.visitor(reduced_motion="reduce")
    page.goto(server.url + link)
    action(page, "wait").or_(action(page, "sit")).first.tap()
    expect(action(page, "give-name")).to_be_visible()
    return page


def test_an_evening_of_nine(site):
    host = site.visitor(reduced_motion="reduce")
    host.goto("/majlis/new/")
    host.locator("main [name=name]").fill("Thursdays")
    host.locator("main [name=name]").press("Enter")
    wait_until_live(host)
    link = Group.objects.get().get_absolute_url()
    pages = [host, *(arrive(site, (site.server, site.server.other)[n % 2], link) for n in range(1, 8))]
    until(lambda: Seat.objects.exclude(player=None).count() == 8)
    second_table = Table.objects.get(at_group__number=2).get_absolute_url()
    for page in pages[4:]:
        expect(page).to_have_url(re.compile(second_table))
    for page, name in zip(pages, NAMES, strict=True):
        page.locator(".name-form [name=name]").fill(name)
        action(page, "give-name").tap()
        expect(action(page, "give-name")).to_have_count(0)
        wait_until_live(page)

    ninth = site.visitor(reduced_motion="reduce")
    ninth.goto(link)
    expect(action(ninth, "watch")).to_have_count(2)
    action(ninth, "wait").tap()
    wait_until_live(ninth)
    action(ninth, "chat").tap()
    ninth.locator("#chat-text").fill("Who loses first?")
    ninth.locator("#chat-text").press("Enter")
    for page in pages:
        expect(page.locator("#chat-log .said")).to_have_text("Who loses first?")

    action(host, "draw").tap()
    for page in (host, pages[4]):
        action(page, "start").tap()
    until(lambda: Match.objects.count() == 2)
    play_on(pages, lambda: not Match.objects.filter(score_0=0, score_1=0).exists())
    assert not ninth.locator("#hand [data-card]").count()

    site.kill_server()
    site.server.start()
    for page in (*pages, ninth):
        wait_until_live(page)
    second = Match.objects.get(table__at_group__number=2)
    play_on(pages[4:], lambda: Match.objects.get(pk=second.pk).finished_at)
    expect(ninth).to_have_url(site.server.url + second_table)
    expect(ninth.locator("#hand [data-card]").first).to_be_visible()

    host.goto(f"{link}standings/")
    expect(host.locator("#standings > .ranking tbody tr")).to_have_count(4)
    assert not site.server.other.errors

"""Whole matches, through the public page hooks alone."""

import json
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from games.models import MadeBy, Move, Table
from tests.support.tables import play

from .pages import DESKTOP, ENABLED, PHONE, action, cards_in, has_result, move, play_on, wait_until_live
from .positions import HOKM, dealt_at


def tapped_moves(page):
    slug = page.url.split("/")[-2]
    return Move.objects.filter(match__table__slug=slug, made_by=MadeBy.PERSON).count()


@pytest.mark.parametrize(("device", "locale"), [(DESKTOP, "en"), (PHONE, "ar")], ids=["mouse", "touch"])
def test_a_guest_finishes_a_match_against_bots_and_plays_again(site, device, locale):
    page = site.visitor(device=device, locale=locale, service_workers="allow")
    page.goto("/")
    action(page, "play-bots").click()
    page.wait_for_url("**/t/*/")
    taps = play_on([page], lambda: has_result([page]))
    assert tapped_moves(page) == taps, "a tap was swallowed"

    with page.expect_download() as download:
        action(page, "record").click()
    command = [sys.executable, "-m", "baloot_site", "replay", download.value.path(), "--json"]
    replayed = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    expect(page.locator("[data-winner]")).to_have_attribute("data-winner", ["us", "them"][replayed["winner"]])
    expect(page.locator("[data-score]")).to_have_text([str(points) for points in replayed["score"]])

    action(page, "rematch").click()
    expect(page.locator("[data-score]")).to_have_text(["0", "0"])
    expect(page.locator(ENABLED).first).to_be_visible()


def test_four_browsers_join_by_link_and_code_and_finish_a_match(site):
    host, *friends = pages = [site.visitor(device=device) for device in (PHONE, DESKTOP, PHONE, PHONE)]
    host.goto("/")
    action(host, "play-friends").click()
    code = host.locator(".lobby [data-code]").inner_text()
    friends[0].goto(host.url)
    friends[1].goto(host.url)
    friends[2].goto("/lobby/")
    friends[2].locator("[name=code]").fill(code)
    friends[2].keyboard.press("Enter")
    for free, friend in zip((2, 1, 0), friends, strict=True):
        expect(action(friend, "sit")).to_have_count(free + 1)
        action(friend, "sit").first.click()
        expect(action(host, "sit")).to_have_count(free)
    action(host, "start").click()

    taps = play_on(pages, lambda: has_result(pages))
    assert tapped_moves(host) == taps, "a tap was swallowed"
    winner = Table.objects.get(code=code).match.winner
    results = [page.locator("[data-winner]").get_attribute("data-winner") for page in pages]
    assert sorted(results) == ["them", "them", "us", "us"]
    assert results[0] == ["us", "them"][winner]


def test_a_match_survives_a_server_killed_mid_trick(site):
    table = dealt_at((140, 100), people=(0, 2))
    play(table, f"{HOKM}, 0 AS, 1 8S")
    pages = first, partner = site.seated(table, 0), site.seated(table, 2)
    first.evaluate("window.neverReloaded = true")

    site.kill_server()
    expect(first.get_by_text("Reconnecting")).to_be_visible()
    expect(move(partner, "JS")).to_be_disabled()
    site.server.start()
    for page in pages:
        wait_until_live(page)
        assert cards_in(page, "#centre") == ["AS", "8S"]

    play_on(pages, lambda: has_result(pages))
    assert first.evaluate("window.neverReloaded")

"""The guided first game."""

from playwright.sync_api import expect

from games.lesson.deals import DEALS

from .axe import serious_faults
from .pages import action, move, settle, wait_until_live

SMALLEST = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}


def start(site, **options):
    page = site.visitor(device=SMALLEST, **options)
    page.goto("/")
    page.locator('a[href="/lesson/"]').tap()
    action(page, "lesson").tap()
    wait_until_live(page)
    return page


def test_a_newcomer_is_led_through_both_hands_and_on_to_a_real_match(site):
    page = start(site, locale="ar")
    coach = page.locator(".coach p")
    assert serious_faults(page) == []
    for deal, score in zip(DEALS, ("22", "42"), strict=True):
        for stage in deal.stages:
            control = move(page, stage.moves.split()[-1])
            expect(control).to_have_attribute("data-my-advised", "")
            settle(page)
            assert coach.evaluate("text => text.offsetHeight <= text.parentNode.offsetHeight")
            control.tap()
        expect(page.locator('[data-team="us"] b')).to_have_text(score)
        page.reload()  # the sheet waits for its reader
        action(page, "next").tap()
    lesson = page.url
    action(page, "first-match").tap()
    page.wait_for_url(lambda url: url != lesson)
    expect(action(page, "hint")).to_be_visible()


def test_it_can_be_skipped_in_the_middle(site):
    page = start(site)
    move(page, "sun").tap()
    expect(move(page, "AS")).to_be_enabled()
    action(page, "skip").tap()
    expect(action(page, "play-bots")).to_be_visible()
    page.go_back()
    expect(move(page, "AS")).to_be_enabled()

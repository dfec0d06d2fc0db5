"""What one person does in five minutes, through the page hooks."""

from playwright.sync_api import expect

from games.daily.models import Entry

from .axe import serious_faults
from .pages import ENABLED, action, play_on, wait_until_live


def play_a_set(page):
    for number in range(1, 5):
        expect(page.locator("#scoreboard")).to_contain_text(f"Deal {number} of 4")
        play_on([page], lambda: action(page, "next").count())
        action(page, "next").tap()


def test_the_daily_deal_is_played_from_the_home_page_and_outlasts_a_restart(site):
    page = site.visitor()
    page.goto("/")
    action(page, "daily").tap()
    action(page, "play-daily").tap()
    wait_until_live(page)  # or the page, half loaded, would reload itself after the restart
    site.kill_server()
    site.server.start()
    page.goto("/daily/")
    action(page, "play-daily").tap()
    play_a_set(page)
    result = page.locator("[data-daily-result]")
    expect(result).to_be_visible()
    daily = Entry.objects.filter(deal_set__day__isnull=False)
    entry = daily.get(deal_set=daily.latest("pk").deal_set)  # the day may have turned during the restart
    par = sum(deal.par for deal in entry.deal_set.deals.all())
    assert int(result.get_attribute("data-daily-result")) == entry.total - par
    assert not serious_faults(page)


def test_a_challenger_sees_a_friend_arrive(site):
    challenger, friend = site.visitor(), site.visitor()
    challenger.goto("/challenges/")
    action(challenger, "new-challenge").tap()
    play_a_set(challenger)
    expect(challenger.locator("[data-daily-result]")).to_be_visible()
    friend.goto(challenger.url)
    action(friend, "play-challenge").tap()
    expect(challenger.locator("#side-by-side")).to_contain_text("0/4")


def test_one_puzzle_leads_to_the_next(site):
    page, seen = site.visitor(), set()
    page.goto("/puzzles/")
    for _ in range(3):
        expect(page.locator(".tricks")).to_be_visible()
        page.locator(ENABLED).first.tap()
        expect(page.locator("[data-puzzle]")).to_be_visible()
        seen.add(page.url)
        assert not serious_faults(page)
        action(page, "next").tap()
        expect(page.locator("[data-puzzle]")).to_have_count(0)
    assert len(seen) == 3


def test_a_lesson_answers_each_choice_and_is_ticked_off(site):
    page = site.visitor()
    page.goto("/")
    page.get_by_role("link", name="Learn", exact=True).tap()
    page.get_by_text("What to buy").tap()
    step = page.locator(".step").first
    for choice, shown in (("Sun", ".wrong"), ("Hokm", ".right")):
        expect(step.locator(shown)).to_be_hidden()
        step.get_by_label(choice).tap()
        expect(step.locator(shown)).to_be_visible()
    for right in page.locator("[data-right]").all():
        right.tap()
    assert not serious_faults(page)
    action(page, "next").tap()
    expect(page.locator("h1")).to_have_text("Projects and scoring")
    page.goto("/learn/")
    expect(page.locator("[data-done]")).to_have_count(1)


def test_the_turn_of_the_day_is_told_in_the_viewer_s_time(site):
    page = site.visitor(timezone_id="Asia/Dubai")
    page.goto("/daily/")
    expect(page.locator(".turn time")).to_have_text("07:00")

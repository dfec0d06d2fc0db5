from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from games.models import Table
from tests.support.tables import waiting_table

from .pages import ENABLED, action, has_result, open_dialog, play_on, wait_until_live


def test_four_strangers_meet_by_quick_match_and_finish(site):
    pages = [site.visitor(locale=locale) for locale in ("ar", "en", "ar", "en")]
    for page in pages[:3]:
        page.goto("/lobby/")
        action(page, "quick-match").tap()
    expect(pages[1].get_by_text("Waiting too")).to_have_count(2)
    pages[3].goto("/lobby/")
    action(pages[3], "quick-match").tap()
    for page in pages:
        wait_until_live(page)
    assert len({page.url for page in pages}) == 1

    play_on(pages, lambda: has_result(pages))
    results = sorted(page.locator("[data-winner]").get_attribute("data-winner") for page in pages)
    assert results == ["them", "them", "us", "us"]


def test_the_list_is_live_and_leads_to_a_seat_or_to_watching(site):
    page = site.visitor()
    page.goto("/lobby/?preset=classic&clock=60")
    table = waiting_table(clock=60)
    Table.objects.filter(pk=table.pk).update(public=True)
    host = site.seated(table)
    page.locator(".listing", has_text="أبو فهد").tap()
    action(page, "sit").first.tap()
    expect(action(host, "remove")).to_be_visible()
    action(host, "start").tap()

    spectator = site.visitor()
    spectator.goto("/lobby/?clock=60")
    spectator.get_by_label("Watch").check()
    spectator.locator(".listing", has_text="أبو فهد").tap()
    expect(spectator.locator("#onlooker")).to_contain_text("A seat is free")
    expect(spectator.locator(f"#hand .card, {ENABLED}")).to_have_count(0)


def test_a_group_comes_back_to_its_link_and_sees_its_standings(site):
    host, friend = site.visitor(), site.visitor()
    host.goto("/majlis/new/")
    host.get_by_label("Its name").fill("ديوانية الخميس")
    action(host, "create-group").tap()
    link = host.locator(".invite input").input_value()
    friend.goto(link)
    friend.locator('[data-action="sit"][value="1"]').tap()
    expect(action(host, "remove")).to_be_visible()
    action(host, "start").tap()
    open_dialog(friend, "concede-dialog")
    action(friend, "concede").tap()
    expect(host.locator('[data-winner="us"]')).to_be_visible()

    table = Table.objects.get(at_group__group__name="ديوانية الخميس")
    winner = table.host.name
    for page in (host, friend):
        page.goto("/")
    Table.objects.filter(pk=table.pk).update(active_at=timezone.now() - timedelta(days=1))
    friend.get_by_role("link", name="ديوانية الخميس").tap()
    expect(action(friend, "sit")).to_have_count(4)
    friend.locator(".group-standings").scroll_into_view_if_needed()
    expect(friend.locator(".group-standings tbody tr").first).to_contain_text(winner)

"""Getting a seat, and keeping it for another match."""

import pytest
from playwright.sync_api import expect

from games.models import Match, Table
from games.tables import matches
from tests.games.positions import names_at
from tests.support.tables import waiting_table

from .pages import ENABLED, action, wait_until_live
from .phases import result
from .positions import EVERYONE


def looking_at(site, table):
    page = site.visitor()
    page.goto(table.get_absolute_url())
    wait_until_live(page)
    return page


def tap_together(pages, name):
    """Every page aims at the same instant, which taps sent one after another could not."""
    buttons = [action(page, name).element_handle() for page in pages]
    soon = pages[0].evaluate("Date.now() + 1000")
    for button in buttons:
        button.evaluate("(button, at) => void setTimeout(() => button.click(), at - Date.now())", soon)


def test_of_two_guests_after_the_last_seat_one_gets_it_and_the_other_is_told(site):
    table = waiting_table((0, 1, 2))
    guests = [looking_at(site, table) for _ in range(2)]
    for guest in guests:  # its form is sent even if the other's news removes the button first
        guest.evaluate("document.querySelector('#sit').innerHTML += '<input name=seat value=3 hidden>'")
    for guest in guests:
        guest.evaluate("setTimeout(() => document.querySelector('#sit').submit(), 300)")
    told = "Someone has just taken that seat."
    for guest in guests:
        expect(guest.get_by_text(told).or_(guest.get_by_text("The host will start"))).to_be_attached()
    assert sorted(guest.get_by_text("The host will start").count() for guest in guests) == [0, 1]
    assert None not in names_at(table)


def test_a_guest_who_loses_the_last_seat_to_a_bot_has_it_from_the_next_deal(site):
    table = waiting_table((0, 1, 2))
    guest = looking_at(site, table)
    matches.start(table.pk, table.host_id)  # from this process, so the guest's page does not hear of it
    action(guest, "sit").tap()
    expect(guest.get_by_text("You sit down as soon as this hand ends.")).to_be_attached()
    assert (names_at(table)[3], Match.objects.filter(table=table).count()) == (None, 1)


@pytest.mark.parametrize("typed", ["٤٨٢٩١٣", "۴۸۲۹۱۳", "4٨2۹13", "\u200f 482 913\u202c "])
def test_a_code_in_any_digits_leads_to_the_same_table(site, typed):
    Table.objects.filter(code="482913").update(code=None)
    table = waiting_table()
    Table.objects.filter(pk=table.pk).update(code="482913")
    page = site.visitor(locale="ar")
    page.goto("/lobby/")
    page.locator("[name=code]").fill(typed)
    page.keyboard.press("Enter")
    expect(page).to_have_url(site.server.url + table.get_absolute_url())


def test_four_accept_a_rematch_in_any_order_and_a_decliners_seat_opens(site):
    table = result()
    pages = [site.seated(table, seat) for seat in EVERYONE]
    tap_together(pages[:2], "rematch")
    expect(pages[2].locator("#sheet .chips li")).to_have_count(2)
    action(pages[2], "rematch").tap()
    pages[3].reload()
    action(pages[3], "rematch").tap()
    for page in pages:
        expect(page.locator("[data-score]")).to_have_text(["0", "0"])
    assert Match.objects.filter(table=table).count() == 2

    matches.concede(Table.objects.get(pk=table.pk).match, team=1)
    pages[3].reload()
    action(pages[3], "decline").tap()
    for page in pages[:3]:
        action(page, "rematch").tap()
    expect(action(pages[0], "sit")).to_have_count(1)
    expect(pages[0].locator(ENABLED)).to_have_count(0)
    assert names_at(table)[3] is None

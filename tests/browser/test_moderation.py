"""Blocking, reporting, and what a moderator then does, each on a phone."""

from playwright.sync_api import expect

from accounts.models import Player
from tests.moderation.staff import MARKUP, new_moderator, said
from tests.support.tables import player_at, waiting_table

from .axe import serious_faults
from .pages import ENABLED, action, move, on_table, wait_until_live
from .positions import HOKM, dealt


def say(page, text):
    """With the chat open."""
    page.locator("#chat-text").fill(text)
    page.locator("#chat-text").press("Enter")


def tap_on(page, person):
    page.locator(f"[data-my-people] {person}").tap()
    return page.locator("#person-dialog")


def file_report(card, offence, note=""):
    card.locator("[data-action=report]").tap()
    card.locator(f"[value={offence}]").check()
    card.locator("textarea").fill(note)
    card.locator("[data-action=send-report]").tap()


def open_report(site, about, **options):
    desk = site.visitor(new_moderator(), **options)
    desk.goto("/admin/")
    desk.locator("[data-figure=reports]").tap()
    with desk.expect_navigation():
        desk.locator("#result_list").get_by_role("link", name=about).tap()
    return desk


def decide(desk, act, length, words):
    desk.locator(f"[name=act][value={act}]").check()
    desk.locator(f'[name=length][value="{length}"]').check()
    desk.locator("[name=words]").fill(words)
    action(desk, "decide").tap()
    expect(desk.locator(".receipt")).to_be_visible()


def test_b_blocks_and_reports_a_then_reloads_and_a_moderator_mutes_a(site):
    table = dealt(HOKM, people=(0, 1))
    a, b = site.seated(table, 0), site.seated(table, 1)
    action(a, "chat").tap()
    say(a, "An insult")
    expect(b.locator("#chat-log .said")).to_have_text(["An insult"])

    card = tap_on(b, "#seat_left .portrait")
    card.locator("[value=block]").tap()
    expect(card.locator("[value=block]")).to_have_attribute("aria-pressed", "true")
    file_report(card, "chat")
    expect(card.locator("[data-reported]")).to_be_visible()
    b.reload()
    wait_until_live(b)
    action(b, "chat").tap()

    expect(a.locator("#chat-text")).to_have_value("")
    a.locator("[data-phrase=luck]").tap()
    expect(a.locator("#chat-dialog")).to_be_hidden()
    move(a, "AS").tap()
    expect(on_table(b, "AS")).to_be_visible()
    say(b, "Quiet at last")  # it comes back after all that A said
    expect(b.locator("#chat-log .said")).to_have_text(["Quiet at last"])

    desk = open_report(site, "أبو فهد")
    expect(desk.locator(".evidence .accused p")).to_have_text(["An insult", "Good luck"])
    action(a, "chat").tap()
    decide(desk, "mute", "1", "Cool off")
    expect(a.locator("#notice")).to_contain_text("Cool off")
    a.locator("[data-phrase=salam]").tap()
    expect(a.locator("#chat-error")).to_contain_text("muted you")
    say(a, "And another")
    expect(a.locator("#chat-error")).to_contain_text("muted you")
    assert player_at(table, 0).messages.count() == 2

    a.reload()
    expect(a.locator("#unread-dialog")).to_contain_text("Cool off")
    with a.expect_navigation():
        action(a, "understood").tap()
    expect(a.locator("[data-my-people]")).to_be_attached()
    expect(a.locator("#unread-dialog")).to_have_count(0)


def test_a_report_leads_to_a_ban_at_the_table_and_markup_stays_text_throughout(site):
    """Markup that came alive would load its image, and the failure of that fails the test."""
    table = dealt(HOKM, people=(0, 1))
    Player.objects.filter(pk=table.host_id).update(name=MARKUP)
    said(table, table.host, MARKUP)
    rude, reporter, heard = site.visitor(table.host), site.seated(table, 1, locale="ar"), []
    rude.on("websocket", lambda socket: socket.on("framereceived", heard.append))
    rude.goto(table.get_absolute_url())
    expect(move(rude, "AS")).to_be_enabled()

    expect(reporter.locator("[data-my-people]")).to_be_attached()
    action(reporter, "chat").tap()
    reporter.locator("#chat-people [data-person]").tap()
    card = reporter.locator("#person-dialog")
    expect(card.locator("h2")).to_have_text(MARKUP)
    file_report(card, "other")
    expect(card.locator(".error")).to_be_visible()
    assert serious_faults(reporter) == []
    card.locator("textarea").fill(MARKUP)
    action(reporter, "send-report").tap()
    expect(card.locator("[data-reported]")).to_be_visible()

    desk = open_report(site, MARKUP, locale="ar")
    expect(desk.locator(".suspect bdi, blockquote, .evidence p")).to_have_text([MARKUP] * 3)
    assert serious_faults(desk) == []
    site.expect_errors("status of 403")
    decide(desk, "ban", "ever", MARKUP)

    expect(rude.locator("main h1")).to_have_text("You are banned")
    expect(rude.locator(".sanction")).to_contain_text(f"{MARKUP} For good")
    assert any("banned you" in frame for frame in heard)
    expect(reporter.locator(f"#hand {ENABLED}").first).to_be_attached()  # a bot has led for them


def test_a_mute_from_the_waiting_room_is_a_block_on_the_profile_and_is_undone_in_the_account(site):
    page = site.seated(waiting_table((0, 1)), 1)
    card = tap_on(page, '.chair[data-place="bottom"] .avatar')
    card.locator("[value=mute]").tap()
    expect(card.locator("[aria-pressed=true]")).to_have_text("Mute")
    page.goto(card.get_by_role("link", name="Profile").get_attribute("href"))
    page.get_by_role("button", name="Mute, block or report").tap()
    card.locator("[value=block]").tap()
    expect(card.locator("[aria-pressed=true]")).to_have_text("Block")
    page.goto("/me/safety/")
    expect(page.locator(".ignored")).to_contain_text("أبو فهد")
    page.get_by_role("button", name="Undo").tap()
    expect(page.locator("main")).to_contain_text("Nobody.")

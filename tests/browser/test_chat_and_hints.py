"""Talking at the table."""

from playwright.sync_api import expect

from accounts.models import Word

from .axe import serious_faults
from .pages import action, move, wait_until_live
from .positions import HOKM, dealt


def test_two_players_talk_across_languages_and_a_refused_draft_is_kept(site):
    table = dealt(HOKM, people=(0, 1))
    Word.objects.create(text="أحمق")
    page, friend = site.seated(table, 0), site.seated(table, 1, locale="ar")
    expect(action(friend, "chat")).to_be_visible()

    action(page, "chat").tap()
    page.locator("[data-phrase=salam]").tap()
    expect(page.locator("#chat-dialog")).to_be_hidden()
    expect(friend.locator('#chat-bubbles [data-place="left"] .said')).to_have_text("السلام عليكم")

    action(friend, "chat").tap()
    field = friend.locator("#chat-text")
    field.fill("يا احـمق")
    field.press("Enter")
    expect(friend.locator("#chat-error")).to_contain_text("ممنوعة")
    expect(field).to_have_value("يا احـمق")
    field.fill("<b>هلا</b>")
    field.press("Enter")
    expect(field).to_have_value("")
    assert serious_faults(friend) == []

    said = page.locator("#chat-log .said")
    expect(said).to_have_text(["Salam, everyone", "<b>هلا</b>"])
    expect(action(page, "chat")).to_have_attribute("data-unread", "")
    page.reload()
    wait_until_live(page)
    expect(said).to_have_text(["Salam, everyone", "<b>هلا</b>"])
    move(page, "AS").tap()
    expect(friend.locator("#chat-turn")).to_be_visible()


def test_alone_a_hint_lights_a_card_and_says_why_until_the_next_move(site):
    page = site.seated(dealt(HOKM, people=(0,)))
    action(page, "hint").tap()
    expect(action(page, "chat")).to_have_count(0)
    expect(page.locator("#notice")).to_contain_text(" of ")
    page.locator("#hand [data-my-advised]").tap()
    expect(page.locator("#notice p, [data-my-advised]")).to_have_count(0)

"""Arabic runs right to left, but seats, cards and numbers never change places."""

import pytest
from playwright.sync_api import expect

from tests.support.tables import CAST, waiting_table

from .pages import on_table, open_dialog, settle
from .positions import EVERYONE, HOKM, dealt, dealt_at

WORDS = {"ar": ("لنا", "لهم"), "en": ("Us", "Them")}
both_languages = pytest.mark.parametrize("locale", WORDS)


def middle(locator):
    settle(locator.page)
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2


@both_languages
@pytest.mark.parametrize(("seat", "score"), [(0, ["120", "86"]), (1, ["86", "120"])])
def test_each_score_stays_under_its_word(site, locale, seat, score):
    page = site.seated(dealt_at((120, 86)), seat, locale=locale)
    expect(page.locator("html")).to_have_attribute("dir", "rtl" if locale == "ar" else "ltr")
    for team, word, points in zip(("us", "them"), WORDS[locale], score, strict=True):
        expect(page.locator(f".score [data-team={team}]")).to_have_text(word + points)
    expect(page.locator(".seat .name bdi")).to_have_text([CAST[(seat + n) % 4][0] for n in (2, 1, 3, 0)])

    tally = open_dialog(page, "tally-dialog")
    for word, points in zip(WORDS[locale], score, strict=True):
        heading = tally.get_by_role("columnheader", name=word, exact=True)
        total = tally.locator("tfoot").first.get_by_text(points, exact=True)
        assert middle(total) == pytest.approx(middle(heading), abs=2)


@both_languages
def test_seats_and_the_hand_never_mirror(site, locale):
    page = site.seated(dealt(f"{HOKM}, 0 AS, 1 8S, 2 JS"), 3, locale=locale)
    next_player, partner, last_player = (page.locator(".seat", has_text=CAST[n][0]) for n in (0, 1, 2))
    assert middle(last_player) < middle(partner) < middle(next_player)
    played = [middle(on_table(page, card)) for card in ("JS", "8S", "AS")]
    assert played == sorted(played)
    held = [middle(button) for button in page.locator("#hand button").all()]
    assert len(held) == 8
    assert held == sorted(held)


@both_languages
def test_the_waiting_rooms_seats_never_mirror(site, locale):
    page = site.seated(waiting_table(EVERYONE), locale=locale)
    across = [middle(page.locator(".chair", has_text=CAST[n][0])) for n in (3, 2, 1)]
    assert across == sorted(across)

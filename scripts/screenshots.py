"""Redraws docs/screenshots from the real site: `python -m scripts.screenshots`."""

import io
import os
from pathlib import Path
from random import Random

import django
from django.core.management import call_command
from PIL import Image
from playwright.sync_api import sync_playwright

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from engine.rules import DECK, MAJLIS  # noqa: E402
from tests.support import tables  # noqa: E402
from tests.support.chromium import launch  # noqa: E402
from tests.support.server import Server  # noqa: E402

FOLDER = Path("docs/screenshots")
PHONE = {"viewport": {"width": 390, "height": 780}, "locale": "ar", "device_scale_factor": 2}
DESKTOP = {"viewport": {"width": 1366, "height": 768}, "locale": "en", "color_scheme": "dark"}


def table_where(reached):
    """The same seeded match each time, played by bots up to a moment worth showing."""
    rng = Random(7)
    table = tables.started_table(rules=MAJLIS, deck=rng.sample(DECK, 32))
    tables.play_until(table, lambda state: len(state.progress.results) > 2 and reached(state.hand), rng)
    return table


def last_to_play(hand):
    return hand.turn == 0 and len(hand.tricks) in (1, 2) and len(hand.trick.cards) == 3


def shoot(browser, server, device, table=None):
    context = browser.new_context(**device)
    if table:
        cookie = tables.session_key(tables.player_at(table, 0))
        context.add_cookies([{"name": "sessionid", "value": cookie, "url": server.url}])
    page = context.new_page()
    page.goto(server.url + (table.get_absolute_url() if table else ""), wait_until="networkidle")
    page.wait_for_timeout(1500)
    page.evaluate("document.getElementById('fair-mark')?.remove()")  # a staged deck has no proof
    picture = Image.open(io.BytesIO(page.screenshot()))
    context.close()
    return picture


def side_by_side(pictures, gap=32):
    width, height = pictures[0].size
    sheet = Image.new("RGBA", (len(pictures) * (width + gap) - gap, height))
    for place, picture in enumerate(pictures):
        sheet.paste(picture, (place * (width + gap), 0))
    return sheet.resize((sheet.width * 2 // 3, height * 2 // 3), Image.Resampling.LANCZOS)


def main():
    call_command("migrate", verbosity=0)
    playing, scored = (
        table_where(last_to_play),
        table_where(lambda hand: hand.result and min(hand.result.points) > 0),
    )
    FOLDER.mkdir(exist_ok=True)
    with Server(DATABASE_URL=tables.database_url(), BALOOT_PACE=1) as server, sync_playwright() as playwright:
        browser = launch(playwright)
        phones = [shoot(browser, server, PHONE, table) for table in (None, playing, scored)]
        side_by_side(phones).save(FOLDER / "phones.webp", quality=85)
        shoot(browser, server, DESKTOP, playing).save(FOLDER / "desktop.webp", quality=85)


if __name__ == "__main__":
    main()

"""Draws the home-screen icons from the logo: `python -m scripts.draw_icons`."""

from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.chromium import launch

IMAGES = Path("static/img")


def main() -> None:
    # The margin keeps the logo inside whatever shape a phone cuts the icon to.
    page_html = f'<body style="margin:0;padding:11%;background:#8f1c22">{(IMAGES / "logo.svg").read_text()}'
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for size in (192, 512):
            page = browser.new_page(viewport={"width": size, "height": size})
            page.set_content(page_html)
            page.screenshot(path=IMAGES / f"icon-{size}.png")


if __name__ == "__main__":
    main()

"""Draws the home-screen icons and the link preview from the site's own styles.

python -m scripts.draw_icons
"""

from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.chromium import launch

STATIC = Path("static").resolve()
LOGO = (STATIC / "img/logo.svg").read_text()

# The margin keeps the logo inside whatever shape a phone cuts the icon to.
ICON = f'<body style="margin:0;padding:11%;background:#8f1c22">{LOGO}'
# WhatsApp may crop the preview to its middle square, so everything is in the middle.
PREVIEW = """
<div class="hero carpet" style="--band:57px;height:630px;gap:0">
  <div class="fan" style="--w:130px">{cards}</div>
  <p class="brand" style="color:inherit;font-size:120px;justify-content:center;line-height:1.25">بلوت</p>
</div>"""


def main() -> None:
    cards = "".join(f'<i class="card" data-card="{card}"></i>' for card in ("AS", "KH", "QH", "JC", "TD"))
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for size in (192, 512):
            page = browser.new_page(viewport={"width": size, "height": size})
            page.set_content(ICON)
            page.screenshot(path=STATIC / f"img/icon-{size}.png")

        page = browser.new_page(viewport={"width": 1200, "height": 630})
        page.route("**/*", lambda route: route.fulfill(path=STATIC / route.request.url.split("/", 3)[3]))
        page.route("http://localhost/", lambda route: route.fulfill(body="", content_type="text/html"))
        page.goto("http://localhost/")
        sheets = "".join(
            f'<link rel="stylesheet" href="/css/{name}.css">'
            for name in ("tokens", "base", "cards", "page", "home")
        )
        page.set_content(sheets + PREVIEW.format(cards=cards), wait_until="networkidle")
        page.screenshot(path=STATIC / "img/preview.jpg", quality=70)


if __name__ == "__main__":
    main()

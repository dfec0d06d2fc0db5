"""Draws static/vendor/cards/courts.webp: the twelve court figures, in the site's colours, as one image.

    python -m scripts.draw_courts FOLDER

FOLDER is src/images/2color of the package named in static/vendor/README.md. The figures are 211 kB
as SVG, and one shared image also means that no request says which cards a page shows.
"""

import io
import re
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support.chromium import launch

WIDTH, HEIGHT = 132, 208
INKS = {"#FC4": "#e6b150", "red": "#b3272d", "#44F": "#27405c", "black": "#221a17"}


def figure(path: Path) -> str:
    """A card's picture without its frame, index or suit sign, which the page draws itself."""
    svg = path.read_text()
    parts = re.findall(r"<symbol.*?</symbol>", svg) + re.findall(r'<use [^>]*width="164.8".*?</use>', svg)
    art = "".join(parts)
    for ink, ours in INKS.items():
        art = art.replace(f'"{ink}"', f'"{ours}"')
    return f'<svg width="{WIDTH}" height="{HEIGHT}" viewBox="-82.4 -130 164.8 260">{art}</svg>'


def main() -> None:
    figures = [figure(Path(sys.argv[1], f"{rank}{suit}.svg")) for rank in "KQJ" for suit in "SHDC"]
    with sync_playwright() as playwright:
        size = {"width": 4 * WIDTH, "height": 3 * HEIGHT}
        page = launch(playwright).new_page(viewport=size, device_scale_factor=3)
        page.set_content(f'<body style="margin:0;display:flex;flex-wrap:wrap">{"".join(figures)}')
        sheet = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    sheet = sheet.resize((4 * WIDTH, 3 * HEIGHT), Image.Resampling.LANCZOS)
    sheet.save("static/vendor/cards/courts.webp", quality=45, method=6)


if __name__ == "__main__":
    main()

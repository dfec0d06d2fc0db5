"""Brings the Arabic catalogue up to date with the source: `python -m scripts.extract_messages`.

New strings are added with no translation, and strings that are gone are dropped. It needs no gettext.
"""

import io
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parent.parent
CATALOGUE = ROOT / "baloot_site/locale/ar/LC_MESSAGES/django.po"
KEYWORDS = {**DEFAULT_KEYWORDS, "gettext_lazy": None, "pgettext_lazy": ((1, "c"), 2)}


def sources() -> Iterator[str]:
    for folder in ("accounts", "games", "moderation", "baloot_site"):
        yield from (path.read_text() for path in sorted((ROOT / folder).rglob("*.py")))
    for path in sorted((ROOT / "templates").rglob("*.*")):
        # Django turns a template into gettext calls among filler, which reads as Python once unindented.
        yield "\n".join(line.strip() for line in templatize(path.read_text()).splitlines())


def messages() -> list[tuple[str | tuple[str, ...], str | None]]:
    """Every translatable string with its context, once each, in the order met."""
    found = (m for source in sources() for m in extract("python", io.BytesIO(source.encode()), KEYWORDS))
    return list(dict.fromkeys((text, context) for _line, text, _comments, context in found))


def read_catalogue() -> Catalog:
    with CATALOGUE.open("rb") as file:
        return read_po(file)


def main() -> None:
    old = read_catalogue()
    new = Catalog(locale="ar", header_comment=old.header_comment, fuzzy=False)
    new.mime_headers = old.mime_headers
    for text, context in messages():
        known = old.get(text, context)
        new.add(text, known.string if known else "", context=context)
    with CATALOGUE.open("wb") as file:
        write_po(file, new, width=0, no_location=True)
    print(f"{sum(not message.string for message in new)} strings have no Arabic yet.")


if __name__ == "__main__":
    main()

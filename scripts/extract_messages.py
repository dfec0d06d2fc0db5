"""Brings the Arabic catalogues up to date with the source: `python -m scripts.extract_messages`.

Each app has a catalogue of its own, and baloot_site's holds the rest. New strings are added with no
translation, unless another catalogue has one, and strings that are gone are dropped. It needs no gettext.
"""

import io
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parent.parent
SITE = ROOT / "baloot_site"
LAYERS = [ROOT / "games" / name for name in ("models", "core", "tables", "screen", "live")]
CATALOGUE = "locale/ar/LC_MESSAGES/django.po"
KEYWORDS = {**DEFAULT_KEYWORDS, "gettext_lazy": None, "pgettext_lazy": ((1, "c"), 2)}

Key = tuple[str | tuple[str, ...], str | None]  # a string or its plural forms, and its context


def messages() -> dict[Path, list[Key]]:
    """By app, its strings in the order met. An app does not repeat those of the site's own catalogue."""
    shared = _messages_in(SITE, ROOT / "templates", *LAYERS)
    features = sorted(path.parent for path in ROOT.glob("games/*/__init__.py") if path.parent not in LAYERS)
    apps = [ROOT / "accounts", ROOT / "moderation", *features]
    return {SITE: shared} | {app: [key for key in _messages_in(app) if key not in shared] for app in apps}


def read_catalogue(app: Path) -> Catalog:
    if not (app / CATALOGUE).exists():
        return Catalog(locale="ar")
    with (app / CATALOGUE).open("rb") as file:
        return read_po(file)


def write_catalogue(app: Path, catalogue: Catalog) -> None:
    path = app / CATALOGUE
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as po, path.with_suffix(".mo").open("wb") as mo:
        write_po(po, catalogue, width=0, no_location=True)
        write_mo(mo, catalogue)


def _messages_in(*folders: Path) -> list[Key]:
    files = (path for folder in folders for path in sorted(folder.rglob("*.*")))
    return list(dict.fromkeys(key for path in files for key in _extract(path)))


def _extract(path: Path) -> Iterator[Key]:
    parts = path.relative_to(ROOT).parts
    if path.suffix == ".py" or "jinja2" in parts:
        kind, text = "python" if path.suffix == ".py" else "jinja2.ext:babel_extract", path.read_text()
    elif "templates" in parts:
        # Django turns a template into gettext calls among filler, which reads as Python once unindented.
        kind, text = "python", "\n".join(line.strip() for line in templatize(path.read_text()).splitlines())
    else:
        return
    for _line, message, _comments, context in extract(kind, io.BytesIO(text.encode()), KEYWORDS):
        yield message, context


def main() -> None:
    wanted = messages()
    old = {app: read_catalogue(app) for app in wanted}
    for app, keys in wanted.items():
        new = Catalog(locale="ar", header_comment=old[SITE].header_comment, fuzzy=False)
        new.mime_headers = old[SITE].mime_headers
        for text, context in keys:
            known = (catalogue.get(text, context) for catalogue in (old[app], *old.values()))
            new.add(text, next((one.string for one in known if one and any(one.string)), ""), context=context)
        if keys or (app / CATALOGUE).exists():
            write_catalogue(app, new)
        if missing := sum(not any(message.string) for message in new):
            print(f"{(app / CATALOGUE).relative_to(ROOT)}: {missing} to translate")


if __name__ == "__main__":
    main()

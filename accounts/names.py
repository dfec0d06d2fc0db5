"""Display names: the friendly one that a guest is given, and the ones that people type."""

import secrets
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import count

from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from .words import BLANK_LETTERS, holds_forbidden_word

MAX_LETTERS = 24
MAX_CHARACTERS = 3 * MAX_LETTERS  # room for two vowel marks on every letter

AVATARS = {
    "falcon": _("Falcon"),
    "wolf": _("Wolf"),
    "horse": _("Rider"),
    "lion": _("Lion"),
    "ibex": _("Ibex"),
    "camel": _("Nomad"),
    "palm": _("Palm"),
    "dhow": _("Captain"),
    "lantern": _("Lantern"),
    "pearl": _("Pearl"),
}
_PLACES = (
    _("Najd"), _("Hijaz"), _("Asir"), _("Taif"), _("Abha"), _("Hail"),
    _("Tabuk"), _("Yanbu"), _("Gulf"), _("Oasis"), _("Dune"), _("Coast"),
)  # fmt: skip

# Phones add these direction marks to pasted text unasked; they are dropped rather than refused.
PASTED_MARKS = dict.fromkeys(map(ord, "\u200e\u200f\u061c\ufeff\u200b"))
_JOINERS = "\u200c\u200d"  # Persian spelling and emoji need them


def guest_identity(unlike: Iterable[str | None] = ()) -> tuple[str, str]:
    """A name in the visitor's language, and the avatar that goes with it."""
    avatar = secrets.choice(list(AVATARS.keys() - unlike))
    parts = {"figure": AVATARS[avatar], "place": secrets.choice(_PLACES)}  # a number would look like a score
    return gettext("%(place)s %(figure)s") % parts, avatar


def clean_name(typed: str, most: int = MAX_LETTERS) -> str:
    """The name with stray spaces removed, and otherwise as typed. Raises `ValidationError` with a reason."""
    name = " ".join(typed.translate(PASTED_MARKS).split())
    kinds = [unicodedata.category(c) for c in name if c not in _JOINERS]
    if {"Cc", "Cf", "Cs"} & set(kinds) or set(name) & set(BLANK_LETTERS):
        raise ValidationError(gettext("A name cannot hold hidden control or text-direction characters."))
    if not any(kind[0] in "LNS" for kind in kinds):
        raise ValidationError(gettext("A name needs at least one letter or digit."))
    if sum(kind[0] != "M" for kind in kinds) > most or len(name) > MAX_CHARACTERS:
        raise ValidationError(gettext("A name can have at most %(most)s letters.") % {"most": most})
    if is_overmarked(name):
        raise ValidationError(gettext("A letter can carry at most four marks."))
    if holds_forbidden_word(name):
        raise ValidationError(gettext("That name holds a word that is not allowed here."))
    return name


def is_overmarked(text: str) -> bool:
    """A tower of marks would print over the lines above it."""
    return "Mn" * 5 in "".join(unicodedata.category(c) for c in text if c not in _JOINERS)


def marks_for(names: Mapping[int, str]) -> dict[int, str]:
    """By player id, the digits that tell apart those who share a name. They are the same on every page."""
    namesakes = defaultdict(list)
    for player_id, name in names.items():
        letters = unicodedata.normalize("NFKD", name).casefold()
        namesakes["".join(c for c in letters if c.isalnum() and c != "\u0640") or name].append(player_id)
    marks: dict[int, str] = {}
    for ids in namesakes.values():
        if len(ids) > 1:
            length = next(n for n in count(2) if len({pk % 10**n for pk in ids}) == len(ids))
            marks |= {pk: f"{pk % 10**length:02}" for pk in ids}
    return marks

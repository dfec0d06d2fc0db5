"""Finds what a moderator types or pastes."""

import re

from django.db.models import Q, QuerySet

from accounts.models import Player
from accounts.names import PASTED_MARKS

_MARKS = "[\u064b-\u065f\u0670\u0640]"  # vowel marks and the tatweel
_ALIKE = ("اأإآٱ", "يىی", "هة", "كک")


def slugs_in(typed: str) -> list[str]:
    """Of a player, a table or a match: alone, or in a link."""
    return re.findall(r"\b[a-z2-9]{12}\b", typed.lower())


def players_matching(typed: str, *, by_email: bool = False) -> QuerySet[Player]:
    """By a link to their profile, or by part of their name however its Arabic is spelled."""
    found = Q(slug__in=slugs_in(typed)) | Q(name__icontains=typed)
    if letters := re.sub(_MARKS, "", typed.translate(PASTED_MARKS)):
        found |= Q(name__iregex=f"{_MARKS}*".join(map(_any_form_of, letters)))
    return Player.objects.filter(found | Q(user__email__icontains=typed) if by_email else found)


def _any_form_of(letter: str) -> str:
    return next((f"[{forms}]" for forms in _ALIKE if letter in forms), re.escape(letter))

"""Finds forbidden words in names and messages, through the usual tricks of spelling."""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby

from django.apps import apps

BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"

# Letters that read alike. The other forms of alef, waw and yeh lose their hamza with the vowel marks.
_ALIKE = str.maketrans("ٱٲٳىیےکڪةہھە", "ااايييككهههه", "ـ" + BLANK_LETTERS)  # and these go
_PREFIXES = "[وف]?(?:يا|يال|ال|بال|هال|لل|ل)?"  # and, so, O, the, to, which Arabic joins on


def holds_forbidden_word(text: str) -> bool:
    words = apps.get_model("accounts", "Word").objects.values_list("text", "anywhere")  # models imports us
    return not all(map(_is_by_chance, _pattern(tuple(words)).finditer(bare(text))))


def _is_by_chance(found: re.Match[str]) -> bool:
    """It runs over a space into the first half of a word such as "s/he"."""
    return " " in found[0] and re.match(r"[^\w\s]\w", found.string[found.end() :]) is not None


def bare(text: str) -> str:
    """With no case, vowel marks, tatweel or hidden characters, and one form for each letter and digit."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_ALIKE)
    return "".join(
        str(unicodedata.decimal(letter, letter))
        for letter in letters
        if unicodedata.category(letter) not in ("Mn", "Me", "Cf")
    )


@lru_cache(maxsize=1)
def _pattern(words: tuple[tuple[str, bool], ...]) -> re.Pattern[str]:
    whole, inside = [], []
    for text, anywhere in words:
        letters = re.sub(r"[\W_]", "", bare(text))
        if letters and any(unicodedata.category(sign) == "Sc" or sign in "@*#" for sign in text):
            whole.append(re.escape(bare(text).strip()))  # these signs stand for letters
        elif letters:
            whole.append(_stretched(letters, r"[\W_]"))
            if anywhere:  # never across a space, which would join the ends of two harmless words
                inside.append(_stretched(letters, r"(?:[^\w\s]|_)"))
        elif signs := bare(text).strip():
            inside.append(re.escape(signs))
    alone = rf"(?<![^\W\d_]){_PREFIXES}(?:{'|'.join(whole) or '(?!)'})(?![^\W\d_])"
    return re.compile("|".join([alone, *inside]))


def _stretched(letters: str, gap: str) -> str:
    """Each letter may be repeated, and gaps may stand between them."""
    runs = [(letter, len(list(run))) for letter, run in groupby(letters)]
    return f"{gap}*+".join(f"{letter}(?:{gap}*+{letter}){{{count - 1},}}" for letter, count in runs)

from random import Random

import pytest
from django.core.exceptions import ValidationError
from django.utils import translation

from accounts.models import Word
from accounts.names import clean_name
from accounts.words import holds_forbidden_word


@pytest.fixture(autouse=True)
def word_list(db):
    for text in ("أحمق", "غبية", "كلب", "ass", "a$$", "ابن الكذا", "🐷"):
        Word.objects.create(text=text)
    Word.objects.create(text="dolt", anywhere=True)


@pytest.mark.parametrize(
    "text",
    [
        *("احمق", "إحمق", "آحمق", "ٱحمق", "أَحْمَقٌ", "أحـــمـق", "ﺃﺣﻤﻖ", "أنت أحمممق!", "ا ح م ق", "ا.ح.م.ق"),
        *("غبيه", "غبىة", "کلب", "ك\u200dل\u200bب", "ياكلب", "والكلب", "كلب_99", "كلب٧", "ابنالكذا"),
        *(
            "a\u3164s\uffa0s",
            "ASS",
            "ａｓｓ",
            "àss",
            "a-s-s",
            "A$$",
            "فالكلب",
            "لكلب",
            "bigdolts",
            "xd.o.l.tx",
            "hi🐷",
        ),
    ],
    ids=ascii,
)
def test_a_trick_of_spelling_does_not_hide_a_word(text):
    assert holds_forbidden_word(text)


@pytest.mark.parametrize(
    "text",
    ["", "pass", "as", "class", "كلبشة", "حالك لبيب", "أحمد", "do lte", "as s/he said", "a good hand"],
    ids=ascii,
)
def test_harmless_words_pass(text):
    assert not holds_forbidden_word(text)


def test_an_empty_list_forbids_nothing():
    Word.objects.all().delete()
    Word.objects.create(text=" ـ ")
    assert not holds_forbidden_word("كلب")


def test_any_mix_of_tricks_is_seen_through():
    rng = Random(6)
    for _ in range(200):
        word = "".join(
            letter * rng.randint(1, 3) + "".join(rng.choices("ًَُِّْـ .-\u200c", k=rng.randint(0, 3)))
            for letter in rng.choice("اأإآ") + "حمق"
        )
        assert holds_forbidden_word(f"hello {word} there"), ascii(word)


def test_the_list_applies_to_names():
    with translation.override("en"), pytest.raises(ValidationError, match="not allowed"):
        clean_name("أبو اَحـمق")

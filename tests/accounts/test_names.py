import pytest
from django.core.exceptions import ValidationError
from django.utils import translation

from accounts.names import AVATARS, MAX_LETTERS, clean_name, guest_identity

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "name",
    ["أبو فهد", "مُحَمَّد", "سعد_99", "O'Neil", "علی\u200cرضا", "🦅", "7", "<b>x</b>", "مَّ" * MAX_LETTERS],
)
def test_a_name_is_kept_as_typed(name):
    assert clean_name(name) == name


def test_stray_spaces_and_pasted_direction_marks_are_dropped():
    assert clean_name("\u200f أبو\u00a0\n فهد\u200e ") == "أبو فهد"


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        *((blank, "at least one letter") for blank in ["", "  ", "...", "\u200d", "َ"]),
        *((f"a{hidden}b", "hidden") for hidden in "\0\x1b\u202e\u2066\u3164\ud800"),
        ("a" * (MAX_LETTERS + 1), "at most 24 letters"),
        ("a" + "\u0301" * 5, "four marks"),
    ],
    ids=ascii,
)
def test_a_bad_one_is_refused_with_its_reason(name, reason):
    with translation.override("en"), pytest.raises(ValidationError, match=reason):
        clean_name(name)


@pytest.mark.parametrize("language", ["ar", "en"])
def test_a_guest_is_named_after_their_avatar_in_their_language(language):
    with translation.override(language):
        name, avatar = guest_identity()
        assert str(AVATARS[avatar]) in clean_name(name).split()
    assert name.isascii() == (language == "en")

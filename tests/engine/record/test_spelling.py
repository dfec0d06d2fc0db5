"""Typed and re-saved files read like clean ones."""

import json
import re

import pytest

from .samples import DECK, LAID_OUT, LINE, PLAYED, hand, record, reports


def signs(suits, after=""):
    by_letter = dict(zip("SHDC", suits, strict=True))
    return lambda text: re.sub(r"[SHDC]\b", lambda found: by_letter[found[0]] + after, text)


def digits(script):
    return lambda text: text.replace("T", "10").translate(str.maketrans("0123456789", script))


SPELLINGS = {
    "lower case": str.lower,
    "upper case": str.upper,
    "tens": lambda text: text.replace("T", "10"),
    "suit signs": signs("♠♥♦♣"),
    "outline suit signs": signs("♤♡♢♧"),
    "emoji suit signs": signs("♠❤♦♣", "\ufe0f"),
    "capitals and signs": lambda text: signs("♠♥♦♣")(text).upper().replace("T", "10"),
    "Arabic-Indic digits": digits("٠١٢٣٤٥٦٧٨٩"),
    "Persian digits": digits("۰۱۲۳۴۵۶۷۸۹"),
    "extra spaces": lambda text: f"  {text.replace(' ', '   ').replace(':', ' : ')} ",
    "a space before the suit": lambda text: re.sub(r"(?=[SHDC]\b)", " ", text),
    "tabs": lambda text: text.replace(" ", "\t"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "direction marks": lambda text: "\u202b" + text.replace(" ", "\u200f \u200e") + "\u202c",
    "full width": lambda text: "".join(chr(ord(char) + 0xFEE0) if char != " " else char for char in text),
}


@pytest.mark.parametrize("escaped", [False, True])
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_cards_moves_and_presets_as_people_type_them(spelling, escaped):
    spell = SPELLINGS[spelling]
    typed = record(hand(deck=spell(DECK), moves=list(map(spell, PLAYED))), rules={"preset": spell("majlis")})
    assert reports(json.dumps(typed, ensure_ascii=escaped)) == reports(LINE)


@pytest.mark.parametrize(
    "text",
    [
        LAID_OUT.replace(" ", "\u00a0"),
        LAID_OUT.replace("\n", "\n\u200f"),
        LINE.replace('"dealer": 3', '"dealer": ٣'),
        LINE.replace('"dealer": 3', '"dealer": 3.0'),
        LINE.replace(DECK, DECK.replace(" ", "\n", 3)),
    ],
    ids=["no-break spaces", "direction marks", "an Arabic number", "a point", "a deck over several lines"],
)
def test_the_json_itself_as_people_type_it(text):
    assert reports(text) == reports(LINE)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(
    ("text", "count"), [(LAID_OUT, 1), (f"\n{LINE}\n \n{LINE}\n\n", 2)], ids=["one", "many"]
)
def test_however_the_file_was_saved(text, count, encoding, mark, line_end):
    saved = (mark + text.replace("TD", "10♦").replace("\n", line_end)).encode(encoding)
    assert reports(saved) == reports(LINE) * count


def test_files_joined_end_to_end_keep_their_marks():
    assert reports(f"{LINE}\n".encode("utf-8-sig") * 2) == reports(LINE) * 2


def test_a_name_in_a_windows_code_page_does_no_harm():
    assert reports(json.dumps(record(host="سارة"), ensure_ascii=False).encode("cp1256")) == reports(LINE)

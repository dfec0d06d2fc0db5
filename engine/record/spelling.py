"""Cards and moves as people type them."""

import re
import unicodedata
from collections import Counter

from engine.rules import DECK, SEATS, Card, Move, free_play
from engine.rules.calls import CALLS
from engine.rules.cards import pretty

from .fault import Fault, quoted

_VARIATION_SELECTORS = "\ufe0e\ufe0f"  # an emoji keyboard puts one after each suit sign
_SUIT_LETTERS = str.maketrans("♠♥♦♣♤♡♢♧❤", "SHDCSHDCH")
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_SPACE_IN_TOKEN = re.compile(r" (?=:)|(?<=:) |(?<=[7-9TJQKA]) (?=[SHDC]\b)")

_MOVES = {f"{seat} {token}": (seat, token) for seat in SEATS for token in (*DECK, *CALLS, *free_play.MOVES)}
_TIDY_MOVES = {text.upper(): move for text, move in _MOVES.items()}
_CARDS = frozenset(DECK)


def plain(text: str) -> str:
    """The text with ordinary spaces and digits, and without the marks that nobody sees."""
    if text.isascii():
        return text
    return text.translate({ord(char): _plain_character(char) for char in set(text) if not char.isascii()})


def read_word(value: object) -> str | None:
    return _tidy(value).lower() if isinstance(value, str) else None


def read_move(value: object) -> Move:
    if isinstance(value, str) and (move := _MOVES.get(value) or _TIDY_MOVES.get(_tidy(value))):
        return move
    raise Fault(
        f'{quoted(value)} is not a move: write a seat from 0 to 3, then a call or a card, as in "0 pass" '
        'or "1 TD"'
    )


def read_deck(value: object) -> list[Card]:
    if not isinstance(value, str):
        raise Fault(f'the deck must be one text of 32 cards, as in "7S 8S 9S ...", not {quoted(value)}')
    deck = _tidy(value).split()
    if len(deck) == len(DECK) and _CARDS.issubset(deck):
        return deck
    if strange := next((card for card in deck if card not in _CARDS), None):
        raise Fault(f"the deck holds {quoted(strange)}, which is not a Baloot card")
    counts = Counter(deck)
    faults = [f"{pretty(card)} is there {count} times" for card, count in counts.items() if count > 1]
    faults += [f"{pretty(card)} is missing" for card in DECK if card not in counts]
    raise Fault(f"the deck holds {len(deck)} cards and needs each of the 32 once: {', '.join(faults[:4])}")


def _plain_character(char: str) -> str:
    if char.isspace():
        return " "
    if char.isdecimal():
        return str(int(char))
    return "" if char in _VARIATION_SELECTORS or unicodedata.category(char) == "Cf" else char


def _tidy(text: str) -> str:
    """In capitals, with T for 10, letters for suit signs, and a space only between tokens."""
    text = plain(text).translate(_FULL_WIDTH).translate(_SUIT_LETTERS).upper()
    return _SPACE_IN_TOKEN.sub("", " ".join(text.replace("10", "T").split()))

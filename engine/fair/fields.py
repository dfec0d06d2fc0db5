"""The proof's fields in a record, from whatever the JSON holds to the scheme's own values."""

import re
import unicodedata

from engine.record import Fault
from engine.record.fault import quoted
from engine.record.fields import read_list, read_object, read_seat
from engine.record.spelling import plain, read_word

from .scheme import SCHEME, Contribution, Hex, Shuffle


def read_proof(value: object) -> list[object]:
    """The shuffles, still to be read."""
    proof = read_object(value, "the proof", "scheme", "shuffles")
    if read_word(proof["scheme"]) != SCHEME:
        raise Fault(f'the scheme {quoted(proof["scheme"])} is unknown: this program checks "{SCHEME}"')
    return read_list(proof["shuffles"], "the shuffles")


def read_shuffle(value: object) -> Shuffle:
    shuffle = read_object(value, "a shuffle", "commitment", "contributions")
    given = sorted(
        map(_read_contribution, read_list(shuffle["contributions"], "the contributions")),
        key=lambda one: one.seat,
    )
    if len({one.seat for one in given}) < len(given):
        raise Fault("a seat contributes to a shuffle only once")
    return Shuffle(_read_hex(shuffle["commitment"], "the server's commitment"), tuple(given))


def read_key(hand: object) -> Hex:
    return _read_hex(read_object(hand, "a hand", "key")["key"], "the key")


def _read_contribution(value: object) -> Contribution:
    given = read_object(value, "a contribution", "seat")
    seat = read_seat(given["seat"], "a contributor")
    commitment, randomness = (
        None if given.get(name) is None else _read_hex(given[name], f"seat {seat}'s {name}")
        for name in ("commitment", "randomness")
    )
    return Contribution(seat, commitment, randomness)


def _read_hex(value: object, what: str) -> Hex:
    """In any case, and with any spaces: the site shows these in groups."""
    if isinstance(value, str):
        digits = "".join(unicodedata.normalize("NFKC", plain(value)).lower().split())
        if re.fullmatch("[0-9a-f]{64}", digits):
            return digits
    raise Fault(f"{what} must be 64 digits from 0 to 9 and a to f, not {quoted(value)}")

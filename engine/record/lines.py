"""A file's lines of text, whichever way it was saved, and never more of one than the limit."""

import codecs
import io
from collections.abc import Iterator
from functools import partial
from itertools import chain

MAX_CHARACTERS = 4_000_000  # in a line, or in a record laid out over many

_CHUNK = 1 << 16
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",  # before UTF-16's, which it starts with
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_ENOUGH_TO_TELL = 16


def read_lines(file: io.BufferedIOBase) -> Iterator[str]:
    """Each line as it arrives. One past the limit is given at once, cut short but still too long."""
    pieces: list[str] = []
    length = 0
    for text in _decoded(file):
        for piece in io.StringIO(text):
            ends = piece.endswith("\n")
            if length <= MAX_CHARACTERS:
                pieces.append(piece.removesuffix("\n"))
                length += len(pieces[-1])
                if ends or length > MAX_CHARACTERS:
                    yield "".join(pieces)
                    pieces.clear()
            if ends:
                length = 0
    if pieces:
        yield "".join(pieces)


def _decoded(file: io.BufferedIOBase) -> Iterator[str]:
    """A byte that does not decode spoils only the token that it is in."""
    start = file.read(_ENOUGH_TO_TELL)
    characters = codecs.getincrementaldecoder(_encoding(start))(errors="replace")
    decoder = io.IncrementalNewlineDecoder(characters, translate=True)
    for chunk in chain([start], iter(partial(file.read1, _CHUNK), b"")):
        yield decoder.decode(chunk)
    yield decoder.decode(b"", final=True)


def _encoding(start: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if start.startswith(mark):
            return encoding
    # A record begins in ASCII, which UTF-16 pads with zeros, on one side or the other.
    even, odd = start[::2].count(0), start[1::2].count(0)
    if abs(even - odd) <= len(start) // 4:
        return "utf-8"
    return "utf-16-be" if even > odd else "utf-16-le"

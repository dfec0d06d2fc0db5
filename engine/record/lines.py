"""A file's lines of text, whichever way it was saved, and never more of one than the limit."""

import codecs
import io
import json
from collections.abc import Iterator
from functools import partial
from itertools import chain

MAX_CHARACTERS = 4_000_000  # in a line, or in a record laid out over many

_CHUNK = 1 << 16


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
    start = file.read(4)
    characters = codecs.getincrementaldecoder(json.detect_encoding(start))(errors="replace")
    decoder = io.IncrementalNewlineDecoder(characters, translate=True)
    for chunk in chain([start], iter(partial(file.read1, _CHUNK), b"")):
        yield decoder.decode(chunk)
    yield decoder.decode(b"", final=True)

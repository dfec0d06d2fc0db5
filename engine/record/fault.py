"""What is wrong with a record, and where."""

import json


class Fault(Exception):
    """`hand` and `move` count from 1. Each is None where the fault lies in the larger whole."""

    def __init__(self, message: str, hand: int | None = None, move: int | None = None) -> None:
        super().__init__(message)
        self.hand = hand
        self.move = move


def quoted(value: object, longest: int | None = 40) -> str:
    """A value from a record, short enough for a message and safe to print to a terminal."""
    text = json.dumps(value, ensure_ascii=False)
    if longest and len(text) > longest:
        text = text[:longest] + "..."
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)

"""Whether to raise the stakes."""

from ..rules import SeatView


def double(view: SeatView) -> str:
    return "pass"

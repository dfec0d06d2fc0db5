"""The lesson's set deals."""

DECKS: tuple[tuple[str, ...], ...] = ()


def set_deck(number: int) -> tuple[str, ...] | None:
    return DECKS[number - 1] if number <= len(DECKS) else None

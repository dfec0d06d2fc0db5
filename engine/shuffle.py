"""The shuffle, from the operating system's randomness."""

from random import SystemRandom

from .rules import DECK, Card


def shuffled_deck() -> list[Card]:
    return SystemRandom().sample(DECK, len(DECK))

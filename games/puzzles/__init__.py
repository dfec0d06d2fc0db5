"""Puzzles: the one best card, from what the seat can see. See docs/puzzles.md."""

"""Measuring one player against another, on the same deals from both sides."""

"""A finished match: its replay, its review, and trying a hand again."""

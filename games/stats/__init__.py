"""Profiles, ratings and the leaderboard: figures counted from the stored log."""

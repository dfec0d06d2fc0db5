"""Profiles, ratings and standings: figures counted from the stored log."""

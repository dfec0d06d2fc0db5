"""Profiles, ratings and standings: figures counted from the stored log."""

from .counting import count_finished
from .ratings import rating_of
from .recounting import recount_players
from .standings import group_standings
from .walkouts import queue_opens_at

__all__ = ["count_finished", "group_standings", "queue_opens_at", "rating_of", "recount_players"]

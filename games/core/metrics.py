"""What this process counts of the live game. Nothing here names a table, a player or a card."""

from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1)

tables = Gauge("baloot_tables", "Tables that have a seated player", multiprocess_mode="livesum")
sockets = Gauge("baloot_sockets", "Open sockets", multiprocess_mode="livesum")
busy = Gauge(
    "baloot_busy_ratio",
    "The share of its time that the busiest worker has lately worked",
    multiprocess_mode="livemax",
)
full = Gauge("baloot_full", "1 while a worker turns new tables away", multiprocess_mode="livemax")
moves = Histogram("baloot_move_seconds", "From taking a move to having stored and shown it", buckets=_SECONDS)
thoughts = Histogram("baloot_bot_seconds", "From asking a bot to its answer", buckets=_SECONDS)
not_saved = Counter("baloot_not_saved", "Requests that the database could not store")
turned_away = Counter("baloot_turned_away", "New tables refused for want of capacity")

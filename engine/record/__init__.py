"""The match record: writing one, and playing one back through the rules. See docs/records.md."""

from .export import export_record
from .fault import Fault
from .replay import Replay, replay

__all__ = ["Fault", "Replay", "export_record", "replay"]

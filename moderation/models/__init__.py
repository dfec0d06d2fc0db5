from .notices import Notice
from .reports import Line, Offence, Report
from .sanctions import FOR_GOOD, Sanction
from .trail import Act, Entry

__all__ = ["FOR_GOOD", "Act", "Entry", "Line", "Notice", "Offence", "Report", "Sanction"]

"""Log lines, as JSON or for a terminal, with whatever looks like a card or a secret taken out.

Our own messages hold neither, but a library's error may quote a row, an address or a value.
"""

import json
import logging
import re
from datetime import UTC, datetime

_HIDDEN = re.compile(
    r"""
      \b[789TJQKA][SHDC]\b | (?:10|[789TJQKA])[♠♥♦♣]  # a card
    | \b[0-9a-f]{32,}\b                             # a key or a seed
    | (?<=://)[^/\s@]+(?=@)                         # the password in an address
    | [^\s@<>'"(),:;=]+@[^\s@<>'"(),:;=]+\.\w+           # an email address
    | (?:(?<=/seat/) | (?<=/reset/key/) | (?<=/confirm-email/))[^/\s]+  # the token in a link
    | \b(?=[a-z]*\d)[a-z0-9]{32}\b                   # a session's key
    """,
    re.VERBOSE,
)


def scrubbed(text: str) -> str:
    return _HIDDEN.sub("[hidden]", text)


class VisitorsFaults(logging.Filter):
    """Django logs a request that it refuses as an error of ours, with a traceback."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.name.startswith("django.security."):
            record.exc_info, record.levelno, record.levelname = None, logging.WARNING, "WARNING"
        if record.name == "django.security.DisallowedHost":
            record.msg, record.args = "A request named a host that is not that of BALOOT_URL.", ()
        return True


class Plain(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return scrubbed(super().format(record))


class Json(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "process": record.process,
            "message": scrubbed(record.getMessage()),
        }
        if record.exc_info:
            line["exception"] = scrubbed(self.formatException(record.exc_info))
        return json.dumps(line, ensure_ascii=False)

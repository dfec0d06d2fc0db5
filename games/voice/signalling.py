"""What one page may pass to another to set up their link. It is rebuilt here, never passed on as it came."""

import re
from ipaddress import ip_address

from games.core.declined import Declined
from games.live.reading import NOT_UNDERSTOOD, Request

from .ice import has_relay

Signal = dict[str, object]

_CANDIDATE = re.compile(
    r"(?P<route>candidate:[\w+/]{1,32} \d{1,3} (?i:udp|tcp) \d{1,10} (?P<address>[\w.:-]{1,64}) \d{1,5}"
    r" typ (?P<kind>host|srflx|prflx|relay))(?: raddr \S+ rport \d+)?(?P<tcp> tcptype [a-z]{2,7})?(?: .*)?",
    re.ASCII,
)
_ADDRESS_LINES = ("a=candidate", "a=remote-candidates", "a=rtcp:")


def read_signal(request: Request) -> Signal | None:
    """None for a candidate that is to go no further."""
    match request:
        case {"attempt": int(attempt), "kind": "offer" | "answer" as kind, "text": str(text)}:
            return {"attempt": _counted(attempt), "kind": kind, "text": _description(text)}
        case {"attempt": int(attempt), "kind": "candidate", "text": str(text)}:
            candidate = _candidate(text)
            return (
                {"attempt": _counted(attempt), "kind": "candidate", "text": candidate} if candidate else None
            )
    raise Declined(NOT_UNDERSTOOD)


def _counted(attempt: int) -> int:
    if not 0 <= attempt < 2**31:
        raise Declined(NOT_UNDERSTOOD)
    return attempt


def _description(text: str) -> str:
    """One audio stream and no address, so that every route has to pass as a candidate."""
    lines = [line for line in text.splitlines() if line and not line.lower().startswith(_ADDRESS_LINES)]
    media = [line.split()[0] for line in lines if line.startswith("m=")]
    if media != ["m=audio"] or not all(re.fullmatch("[a-z]=[ -~]*", line) for line in lines):
        raise Declined(NOT_UNDERSTOOD)
    return "".join(("c=IN IP4 0.0.0.0" if line.startswith("c=") else line) + "\r\n" for line in lines)


def _candidate(text: str) -> str:
    found = _CANDIDATE.fullmatch(text)
    if not found or not _may_try(found["kind"], found["address"]):
        return ""
    # A relayed candidate's `raddr` is the player's own address. The grammar wants one, and nothing uses it.
    related = "" if found["kind"] == "host" else " raddr 0.0.0.0 rport 0"
    return found["route"] + related + (found["tcp"] or "")


def _may_try(kind: str, address: str) -> bool:
    try:
        ip_address(address)
    except ValueError:  # looking a name up would tell its owner who is asking, except on the local network
        return not has_relay() and address.endswith(".local")
    return kind == "relay" or not has_relay()

"""Typed reads of the environment. A bad value stops the start and is named."""

import os
import re
import secrets
import tempfile
from contextlib import suppress
from datetime import time
from email.utils import parseaddr
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import NamedTuple
from urllib.parse import SplitResult, unquote, urlsplit

from .files import keep_private, sync

KEY_FILE = "secret-key"  # in the data folder


class BadSetting(Exception):
    pass


class MailServer(NamedTuple):
    host: str
    port: int
    user: str
    password: str
    starttls: bool
    tls: bool


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def needed(name: str, *, by: str) -> str:
    if not text(name):
        raise BadSetting(f"{name} must be set when {by} is")
    return text(name)


def number(name: str, default: float, *, most: float) -> float:
    with suppress(ValueError):
        if 0 <= (value := float(text(name) or default)) <= most:
            return value
    raise BadSetting(f"{name} must be a number from 0 to {most:g}, not {text(name)!r}")


def choice(name: str, default: str, choices: tuple[str, ...]) -> str:
    if (value := text(name).lower() or default) not in choices:
        raise BadSetting(f"{name} must be {' or '.join(choices)}, not {text(name)!r}")
    return value


def time_of_day(name: str) -> time | None:
    with suppress(ValueError):
        return time.fromisoformat(text(name)) if text(name) else None
    raise BadSetting(f"{name} must be a time such as 21:30, not {text(name)!r}")


def url(name: str, *schemes: str) -> SplitResult | None:
    """The value is left out of the message, since it may hold a password."""
    if not text(name):
        return None
    with suppress(ValueError):
        parts = urlsplit(text(name))
        if parts.scheme in schemes and parts.port != 0:
            return parts
    raise BadSetting(f"{name} must be an address that begins with {' or '.join(s + '://' for s in schemes)}")


def mail_server(name: str) -> MailServer | None:
    ports = {"smtp": 25, "smtp+tls": 587, "smtps": 465}
    parts = url(name, *ports)
    if parts is None:
        return None
    if not parts.hostname or parts.path.strip("/") or parts.query or parts.fragment:
        raise BadSetting(f"{name} must look like smtp+tls://user:password@host, with signs percent-encoded")
    user, password = unquote(parts.username or ""), unquote(parts.password or "")
    port = parts.port or ports[parts.scheme]
    return MailServer(
        parts.hostname, port, user, password, parts.scheme == "smtp+tls", parts.scheme == "smtps"
    )


def ice_servers(name: str, *schemes: str) -> list[str]:
    """STUN or TURN addresses as browsers take them, separated by commas or spaces."""
    addresses = text(name).lower().replace(",", " ").split()
    transport = r"(\?transport=(udp|tcp))?" if "turn" in schemes else ""
    shape = rf"({'|'.join(schemes)}):([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{{1,5}})?{transport}"
    for address in addresses:
        if not re.fullmatch(shape, address):
            raise BadSetting(f"{name} must list addresses such as {schemes[0]}:baloot.example:3478")
    return addresses


def networks(name: str, default: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(each, strict=False) for each in (text(name) or default).replace(",", " ").split()]
    except ValueError:
        raise BadSetting(f"{name} must list addresses or networks, such as 10.0.0.2 or 10.0.0.0/24") from None


def sender(name: str, default: str) -> str:
    value = text(name) or default
    mailbox, _, host = parseaddr(value)[1].rpartition("@")
    if text(name) and not (mailbox and host and value.isprintable()):
        raise BadSetting(f"{name} must be an address such as Baloot <hello@baloot.example>, not {value!r}")
    return value


def origin(name: str) -> str:
    """A site's address as browsers write it in the Origin header, or "" if it is not set."""
    parts = url(name, "https", "http")
    if parts is None:
        return ""
    if not parts.hostname or parts.username or parts.path.strip("/") or parts.query or parts.fragment:
        raise BadSetting(f"{name} must be a host with no path, such as https://baloot.example")
    usual_port = ":443" if parts.scheme == "https" else ":80"
    try:
        host = parts.netloc.lower().removesuffix(usual_port).encode("idna").decode()
    except UnicodeError:
        raise BadSetting(f"{name} must have a host name that browsers can open") from None
    return f"{parts.scheme}://{host}"


def data_dir() -> Path:
    usual = Path(text("XDG_DATA_HOME") or text("LOCALAPPDATA") or "~/.local/share", "baloot")
    folder = Path(text("BALOOT_DATA_DIR") or usual).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise BadSetting(f"BALOOT_DATA_DIR: cannot use {folder} as a folder ({error.strerror})") from None
    return folder


def secret_key(folder: Path) -> str:
    path = folder / KEY_FILE
    try:
        if not path.exists():
            # Linked into place whole, so that processes starting together agree on one key.
            with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                os.fsync(draft.fileno())
                os.link(draft.name, path)
            sync(folder)
        keep_private(path)
        key = path.read_text().strip()
    except OSError as error:
        raise BadSetting(f"BALOOT_DATA_DIR: cannot keep {path} ({error.strerror})") from None
    if not key:
        raise BadSetting(f"BALOOT_DATA_DIR: {path} is empty. Put the key there, or delete it for a new one")
    return key

"""Rate limits, counted in the cache so that every process shares them when Redis is set."""

import time
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv6Address, IPv6Network

from django.core.cache import cache
from django.http import HttpRequest


class TooOften(Exception):
    """Shown as the "slow down" page."""


@dataclass(frozen=True)
class Limit:
    name: str
    most: int
    seconds: int

    def spend(self, who: object) -> None:
        """Counts one use. Raises `TooOften` when none is left."""
        self._count(who, 1)

    def allows(self, who: object) -> bool:
        """Counts one use, for what is left out quietly when none is left."""
        with suppress(TooOften):
            self.spend(who)
            return True
        return False

    def check(self, who: object) -> None:
        """Raises `TooOften` when no use is left, without counting one."""
        self._count(who, 0)

    def _count(self, who: object, uses: int) -> None:
        key = f"limit:{self.name}:{who}:{int(time.time() // self.seconds)}"
        try:
            cache.add(key, 0, self.seconds)
            used_before = cache.incr(key, uses) - uses
        except ValueError:  # the counter has just expired
            return
        if used_before >= self.most:
            raise TooOften


def client_address(request: HttpRequest) -> str:
    return address_from(request.META.get("REMOTE_ADDR", ""))


def address_from(address: str) -> str:
    """An IPv6 client has a whole /64 to pick addresses from, so that counts as one."""
    with suppress(ValueError):
        wide = IPv6Address(address)
        return str(wide.ipv4_mapped or IPv6Network((wide, 64), strict=False).network_address)
    return address

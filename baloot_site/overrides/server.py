"""daphne's server, with our own connections."""

from collections.abc import Callable
from typing import Any

from daphne.server import Server, twisted_loop

from .compression import accept_deflate
from .connections import Request, Socket

CHECK_EVERY = 2.0  # seconds in which every connection is looked at once
CHECKS_AT_ONCE = 25


class Site(Server):  # type: ignore[misc]
    on_listening: Callable[[str, int], None]

    def listen_success(self, listener: object) -> None:
        super().listen_success(listener)
        self.ws_factory.perMessageCompressionAccept = accept_deflate
        self.ws_factory.protocol = Socket
        build_channel = self.http_factory.buildProtocol

        def build_with_our_requests(address: object) -> object:
            channel = build_channel(address)
            channel.requestFactory = Request
            return channel

        self.http_factory.buildProtocol = build_with_our_requests
        self.on_listening(*self.listening_addresses[-1])

    def timeout_checker(self) -> None:
        """daphne pings every quiet socket in one go, which at thousands holds every table up."""
        connections = list(self.connections)
        for start in range(0, len(connections), CHECKS_AT_ONCE):
            batch = connections[start : start + CHECKS_AT_ONCE]
            twisted_loop.call_later(CHECK_EVERY * start / len(connections), self._check, batch)
        twisted_loop.call_later(CHECK_EVERY, self.timeout_checker)

    def _check(self, batch: list[Any]) -> None:
        for protocol in batch:
            if protocol in self.connections:
                protocol.check_timeouts()

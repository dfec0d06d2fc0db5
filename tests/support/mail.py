"""A mail server on loopback."""

import socket
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller


class Inbox(list):
    """The letters that have come. Outside its `with`, nothing listens on its port."""

    def __init__(self):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"smtp://127.0.0.1:{self.port}"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def __enter__(self):
        self._server = Controller(self, hostname="127.0.0.1", port=self.port, ready_timeout=20)
        self._server.start()
        return self

    def __exit__(self, *error):
        self._server.stop()

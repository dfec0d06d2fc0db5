"""The ceiling: bare daphne, which passes each message on to the four sockets of its table."""

import sys
from collections import defaultdict

from daphne.server import Server

tables = defaultdict(list)


async def application(scope, receive, send):
    table = tables[scope["path"]]
    while (event := await receive())["type"] != "websocket.disconnect":
        if event["type"] == "websocket.connect":
            await send({"type": "websocket.accept"})
            await send({"type": "websocket.send", "text": "pong"})  # as the site speaks first
            table.append(send)
        elif event["text"] == "ping":
            await send({"type": "websocket.send", "text": "pong"})
        else:
            for reply in table:
                await reply({"type": "websocket.send", "text": event["text"]})
    table.remove(send)


class Echo(Server):
    def listen_success(self, port):
        print(f"ready at http://127.0.0.1:{port.getHost().port}/", flush=True)


if __name__ == "__main__":
    Echo(application, endpoints=[f"tcp:port={sys.argv[-1]}:interface=127.0.0.1"]).run()

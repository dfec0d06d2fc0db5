"""A TCP proxy on loopback that stands in for a bad network, for tests and benchmarks."""

import asyncio
import threading
import time
from contextlib import contextmanager, suppress

PACKET = 1460  # bytes


class Proxy:
    """`lag` is the round trip in seconds, and `rate` the bits a second that each direction carries."""

    def __init__(self, target_port, lag=0.0, rate=float("inf")):
        self.target_port, self.lag, self.rate = target_port, lag, rate
        self.carried = {"up": 0, "down": 0}  # bytes
        self._free_at = {"up": 0.0, "down": 0.0}
        self._links = set()
        self._dead = set()
        self._dropping = False
        self._flowing = asyncio.Event()
        self._flowing.set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    @property
    def url(self):
        return f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"

    def drop(self):
        """Loses all traffic and tells neither end, as a sleeping phone does."""
        self._dropping = True
        self._dead |= self._links

    def restore(self):
        """New connections work again. Those that were dropped stay dead."""
        self._dropping = False

    @contextmanager
    def stalled(self):
        """Keeps all traffic back, then lets it through at once."""
        self._flowing.clear()
        yield
        self._loop.call_soon_threadsafe(self._flowing.set)

    def cut(self):
        """Closes every connection, which both ends notice."""
        self._run(self._cut())

    def __enter__(self):
        self._thread.start()
        self._listener = self._run(asyncio.start_server(self._serve, "127.0.0.1"))
        return self

    def __exit__(self, *error):
        self._loop.call_soon_threadsafe(self._listener.close)
        self.cut()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _cut(self):
        while links := asyncio.all_tasks() - {asyncio.current_task()}:
            for link in links:
                link.cancel()
            await asyncio.wait(links)

    async def _serve(self, from_browser, to_browser):
        link, writers = asyncio.current_task(), [to_browser]
        self._links.add(link)
        if self._dropping:
            self._dead.add(link)
        with suppress(OSError, asyncio.CancelledError):
            await asyncio.sleep(self.lag)  # the handshake
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self.target_port)
            writers.append(to_server)
            await asyncio.gather(
                self._carry(link, "up", from_browser, to_server),
                self._carry(link, "down", from_server, to_browser),
            )
        self._links.discard(link)
        for writer in writers:
            writer.transport.abort()

    async def _carry(self, link, way, reader, writer):
        on_the_way = asyncio.Queue()
        delivery = asyncio.create_task(self._deliver(link, way, on_the_way, writer))
        with suppress(OSError):
            while packet := await reader.read(PACKET):
                self._free_at[way] = max(self._free_at[way], time.monotonic()) + 8 * len(packet) / self.rate
                on_the_way.put_nowait((self._free_at[way] + self.lag / 2, packet))
        on_the_way.put_nowait((0, b""))
        await delivery

    async def _deliver(self, link, way, on_the_way, writer):
        while True:
            due, packet = await on_the_way.get()
            await asyncio.sleep(due - time.monotonic())
            await self._flowing.wait()
            if link in self._dead:
                continue
            if not packet or writer.is_closing():
                return writer.close()
            self.carried[way] += len(packet)
            writer.write(packet)

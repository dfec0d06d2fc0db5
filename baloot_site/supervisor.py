"""`baloot --workers N`: listens, and keeps N workers running. SIGHUP replaces them with the code on disk."""

import multiprocessing
import os
import signal
import socket
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import NamedTuple

from prometheus_client.multiprocess import mark_process_dead

BACKLOG = 4096  # connections not yet accepted. With Twisted's 50, most are lost after a restart
RETRY = 1  # seconds before a worker that has ended is started again


class Assignment(NamedTuple):
    """What a worker is given. The last release's supervisor may make it, so it must not change."""

    number: int
    listener: socket.socket
    inbox: socket.socket  # where others send the sockets of its tables
    outboxes: list[socket.socket]  # by worker
    supervisor: Connection  # it says that it is ready, and is told to serve. It ends with the supervisor
    may_wait: bool  # no socket is sent to it until it is ready, so it can take its time to warm up


class Worker(NamedTuple):
    process: BaseProcess
    line: Connection

    def is_ready(self, signals: socket.socket) -> bool:
        """Waits until it is, or has failed, or a signal comes."""
        with suppress(EOFError, OSError):
            return signals not in wait([self.line, signals]) and bool(self.line.recv())
        return False

    def begin(self) -> None:
        with suppress(OSError):  # if it has ended, it is started again
            self.line.send(True)

    def wait(self) -> None:
        self.process.join()
        self.line.close()
        mark_process_dead(self.process.pid)  # type: ignore[no-untyped-call]


class Supervisor:
    def __init__(self, listener: socket.socket, count: int) -> None:
        self._listener = listener
        self._boxes = [socket.socketpair(type=socket.SOCK_DGRAM) for _ in range(count)]
        self._workers: list[Worker] = []
        self._leaving: list[Worker] = []  # the last release's, which are handing their tables over
        self._signals, wakeup = socket.socketpair()
        wakeup.setblocking(False)
        signal.set_wakeup_fd(wakeup.detach())
        for each in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
            signal.signal(each, lambda *ignored: None)

    def run(self, on_ready: Callable[[], None]) -> int:
        if not self._replace_all():
            return 1
        on_ready()
        while True:
            ends = [worker.process.sentinel for worker in (*self._workers, *self._leaving)]
            if self._signals not in wait([self._signals, *ends]):
                self._see_off()
                self._revive()
            elif self._signals.recv(1)[0] != signal.SIGHUP:
                self._stop_all()
                return 0
            elif not self._replace_all():
                print("baloot: the new release did not start, so the old one goes on.", file=sys.stderr)

    def _replace_all(self) -> bool:
        new = [self._start(number, may_wait=True) for number in range(len(self._boxes))]
        if not all(worker.is_ready(self._signals) for worker in new):
            _stop(new)
            return False
        self._listener.listen(BACKLOG)  # not before, so that a proxy sends nobody here to wait
        for worker in new:
            worker.begin()
        for worker in self._workers:
            worker.process.terminate()
        self._leaving, self._workers = self._leaving + self._workers, new
        return True

    def _stop_all(self) -> None:
        self._listener.close()  # so that a proxy turns to another machine at once
        for inbox, _outbox in self._boxes:  # nobody will read them
            inbox.shutdown(socket.SHUT_RD)
        _stop(self._workers)
        for worker in self._leaving:
            worker.wait()

    def _see_off(self) -> None:
        for worker in [worker for worker in self._leaving if not worker.process.is_alive()]:
            worker.wait()
            self._leaving.remove(worker)
            if not self._leaving:
                print("The new release is serving.", flush=True)

    def _revive(self) -> None:
        if any(not worker.process.is_alive() for worker in self._workers):
            time.sleep(RETRY)
        for number, worker in enumerate(self._workers):
            if not worker.process.is_alive():
                worker.wait()
                print(f"baloot: worker {number} ended, and is started again.", file=sys.stderr, flush=True)
                self._workers[number] = self._start(number, may_wait=False)
                self._workers[number].begin()

    def _start(self, number: int, *, may_wait: bool) -> Worker:
        context = multiprocessing.get_context("spawn")  # a new interpreter, which reads the code afresh
        ours, theirs = context.Pipe()
        inbox, outboxes = self._boxes[number][0], [outbox for _inbox, outbox in self._boxes]
        assignment = Assignment(number, self._listener, inbox, outboxes, theirs, may_wait)
        process = context.Process(target=work, args=[assignment])
        process.start()
        theirs.close()
        return Worker(process, ours)


def bind(host: str, port: int) -> socket.socket:
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, True)
    listener.bind((host, port))
    return listener


def supervise(listener: socket.socket, count: int, on_ready: Callable[[], None]) -> int:
    with listener, tempfile.TemporaryDirectory(prefix="baloot-metrics-") as folder:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        return Supervisor(listener, count).run(on_ready)


def work(assignment: Assignment) -> None:
    from .server import serve_as_worker

    sys.exit(serve_as_worker(assignment))


def _stop(workers: list[Worker]) -> None:
    for worker in workers:
        worker.process.terminate()
    for worker in workers:
        worker.wait()

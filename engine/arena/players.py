"""Who plays in the arena: one of the bots' levels, or any command that speaks their protocol."""

import os
import shlex
import signal
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Empty, Queue
from typing import NamedTuple

from ..bots import Bot, Level, choose, load_core
from ..bots.protocol import write_view
from ..rules import SeatView

LONGEST_ANSWER = 200  # bytes


class Foul(Exception):
    """A player hung, died or cheated. The text names it."""


class Terms(NamedTuple):
    think_ms: float = 100  # for a level; a command has its own options
    seed: int = 0
    patience: float = 10  # seconds for a move
    start_up: float = 30  # and more for the first, before which a command may have to compile


@contextmanager
def player(name: str, terms: Terms) -> Iterator[Bot]:
    if name in tuple(Level):
        if name == Level.EXPERT and terms.think_ms:
            load_core()
        yield lambda view: choose(view, Level(name), think_ms=terms.think_ms, seed=terms.seed)
        return
    command = _Command(name, terms)
    try:
        yield command.ask
    finally:
        command.end()


class _Command:
    def __init__(self, name: str, terms: Terms) -> None:
        self.name, self.terms, self.patience = name, terms, terms.patience + terms.start_up
        try:
            words = shlex.split(name, posix=os.name == "posix") or [name]
            pipe = subprocess.PIPE
            self.process = subprocess.Popen(words, stdin=pipe, stdout=pipe, start_new_session=True)
        except (OSError, ValueError) as error:
            why = error.strerror if isinstance(error, OSError) else error
            raise Foul(f'"{name}" is not {", ".join(Level)} or a command that starts: {why}') from None
        self.views: Queue[bytes] = Queue()
        self.answers: Queue[bytes] = Queue()
        threading.Thread(target=self._converse, daemon=True).start()

    def ask(self, view: SeatView) -> str:
        self.views.put(write_view(view).encode() + b"\n")
        try:
            answer = self.answers.get(timeout=self.patience)
        except Empty:
            raise Foul(f'"{self.name}" hung: it gave no move in {self.patience:g} s') from None
        if not answer:
            with suppress(subprocess.TimeoutExpired):
                raise Foul(f'"{self.name}" died, with exit status {self.process.wait(1)}')
            raise Foul(f'"{self.name}" died: it closed its input or its output')
        self.patience, move = self.terms.patience, answer.decode(errors="replace").strip()
        if move not in view.legal:
            raise Foul(f'"{self.name}" cheated: it answered {move!r} to\n{write_view(view)}')
        return move

    def end(self) -> None:
        """Ends its input, and soon after it and whatever it started."""
        self.views.put(b"")
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(0.5)
        if hasattr(os, "killpg"):
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()
        self.process.wait()

    def _converse(self) -> None:
        """On a thread of its own, since either pipe can block for ever."""
        assert self.process.stdin
        assert self.process.stdout
        with suppress(OSError), self.process.stdout as answers, self.process.stdin as views:
            while view := self.views.get():
                views.write(view)
                views.flush()
                self.answers.put(answers.readline(LONGEST_ANSWER))
        self.answers.put(b"")

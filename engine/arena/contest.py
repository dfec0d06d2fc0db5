"""Running many bouts at once. The searching frees the GIL, but the rules do not, so each job is a process."""

import multiprocessing
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection, wait
from typing import cast

from .bouts import Bout, Outcome, fight
from .players import Foul, Terms, player


def contest(names: Sequence[str], bouts: Sequence[Bout], terms: Terms, jobs: int) -> Iterator[Outcome]:
    """The outcomes as they come, for a lineup of names. Raises `Foul` at the first one."""
    context, waiting = multiprocessing.get_context("spawn"), iter(bouts)
    busy: list[Connection] = []
    with ExitStack() as stack:
        for _ in range(min(jobs, len(bouts))):
            ours, theirs = context.Pipe()
            job = context.Process(target=_work, args=(theirs, names, terms))
            job.start()
            theirs.close()
            for undo in (ours.close, job.join, job.terminate):
                stack.callback(undo)
            ours.send(next(waiting))
            busy.append(ours)

        while busy:
            for pipe in cast(list[Connection], wait(busy)):
                try:
                    news = pipe.recv()
                except (EOFError, OSError):
                    raise Foul("a process of the arena itself died") from None
                if isinstance(news, str):
                    raise Foul(news)
                if bout := next(waiting, None):
                    pipe.send(bout)
                else:
                    busy.remove(pipe)
                yield news


def _work(pipe: Connection, names: Sequence[str], terms: Terms) -> None:
    """Answers each bout with its outcome, or with the text of a foul."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears it, and ends the jobs
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that the commands are ended too
    with ExitStack() as stack, suppress(EOFError, ConnectionError):
        try:
            players = {name: stack.enter_context(player(name, terms)) for name in dict.fromkeys(names)}
            lineup = [players[name] for name in names]
            first = fight(pipe.recv(), lineup)
            # A command's first move waits for it to start, which is not thinking.
            pipe.send(first._replace(seconds=[times[1:] for times in first.seconds]))
            while True:
                pipe.send(fight(pipe.recv(), lineup))
        except (Foul, OSError) as error:
            pipe.send(str(error))
            pipe.recv()  # wait to be ended, which must not come in the middle of ending the commands

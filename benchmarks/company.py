"""Players that the expert is measured beside: an earlier release's, and a `normal` that signals."""

import shlex
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from tempfile import TemporaryDirectory

from engine.arena.players import Terms, player
from engine.bots import Bot, rule_of_thumb
from engine.bots.counting import Count
from engine.bots.manners import favours
from engine.bots.signals import Signal, partners_signals, said_by
from engine.rules import SeatView

RELEASE = "20aa4e8"
_RUN = "import sys; sys.path[0] = sys.argv[1]; from engine.bots.command import main; main(sys.argv[2:])"


@contextmanager
def released_expert(think_ms: float) -> Iterator[Bot]:
    """Taken out of git, and run through the bot protocol."""
    archive = subprocess.run(["git", "archive", RELEASE, "engine"], capture_output=True, check=True).stdout
    with TemporaryDirectory() as folder, tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        command = [sys.executable, "-c", _RUN, folder, "expert", "--think", f"{think_ms:g}", "--seed", "0"]
        with player(shlex.join(command), Terms(patience=60, start_up=600)) as bot:
            yield bot


def at_cards(bot: Bot) -> Bot:
    """`normal` makes its calls, so that both sides of a deal play the same contract."""
    return lambda view: bot(view) if view.trick else rule_of_thumb(view)


def signaller(view: SeatView) -> str:
    """`normal`, except that its discards tell the truth, and it leads a suit that partner asks for."""
    move = rule_of_thumb(view)
    if not view.trick or len(view.legal) == 1:
        return move
    count = Count(view)
    if view.trick.cards:
        discards = [card for card in view.legal if said_by(count, card) and not count.is_master(card)]
        return max(discards, key=favours(view).__getitem__) if move in discards else move
    asked = [card for card in view.legal if partners_signals(view).get(card[1]) is Signal.ASKS]
    is_sound = count.is_master(move) or move[1] == view.trump
    return min(asked, key=count.strength.__getitem__) if asked and not is_sound else move

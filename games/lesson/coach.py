"""The panel in which the coach speaks."""

from games.models import Practice
from games.screen.facts import Facts
from games.screen.scene import Play

from .deals import DEALS
from .script import STEPS, coaching, set_deal


def coach(play: Play) -> Facts | None:
    progress = play.progress
    if progress.practice != Practice.LESSON or play.watching or progress.winner is not None:
        return None
    if deal := set_deal(progress):
        return {"coaching": coaching(progress, deal), "steps": STEPS}
    just_after = progress.hand_number == len(DEALS) + 1 and not play.view.tricks
    return {"finished": True} if just_after else None

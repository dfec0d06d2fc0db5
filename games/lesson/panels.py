"""The panel in which the coach speaks."""

from games.screen.panel import Context, panel
from games.screen.scene import Scene

from .deals import DEALS
from .modes import Lesson
from .script import STEPS, coaching, set_deal


@panel("lesson/coach.html")
def coach(scene: Scene) -> Context | None:
    play, progress = scene.play, scene.progress
    if not (isinstance(scene.table.mode, Lesson) and play and progress) or progress.winner is not None:
        return None
    if deal := set_deal(progress):
        return {"coaching": coaching(progress, deal), "steps": STEPS}
    just_after = progress.hand_number == len(DEALS) + 1 and not play.view.tricks
    return {"finished": True} if just_after else None

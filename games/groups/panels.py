from engine.rules import SEATS
from games.screen.panel import Changes, Context, panel
from games.screen.scene import Scene, person_at

from .modes import Evening


@panel("groups/draw.html", Changes.EACH_HAND)
def draw(scene: Scene) -> Context | None:
    evening, seats = scene.table.details, scene.table.seats
    if not (isinstance(evening, Evening) and evening.draw) or scene.started:
        return None
    return {
        "people": tuple(person_at(seats, seat) for seat in SEATS),
        "cards": tuple(evening.draw.cards.split()),
        "pair": tuple(person_at(seats, seat) for seat in evening.draw.pair),
    }


@panel("groups/own_table.html", Changes.EACH_HAND)
def own_table(scene: Scene) -> Context | None:
    """For someone who has a place at another of the group's tables."""
    evening = scene.table.details
    slug = dict(evening.elsewhere).get(scene.player or 0) if isinstance(evening, Evening) else None
    return {"slug": slug} if slug else None

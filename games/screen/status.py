"""The unseen panel: what the page's scripts need to know, and what a screen reader is told."""

from engine.rules.free_play import CLOSE

from .centre import sawa_claim, trick_on_table
from .panel import Context, panel
from .scene import Play, Scene
from .seats import said_by


@panel("games/panels/status.html")
def status(scene: Scene) -> Context:
    if scene.play is None or scene.progress is None:
        return {"stage": scene.stage}
    play, progress, view = scene.play, scene.progress, scene.play.view
    return {
        "stage": scene.stage,
        "seen": f"{progress.match_id}-{progress.seq}",
        "hand": f"{progress.match_id}-{progress.hand_number}",
        "phase": play.once(_phase) if progress.winner is None else "over",
        "taker": play.place(view.contract.taker)
        if view.trick and not trick_on_table(view) and view.contract
        else "",
        "mine": play.is_my_turn and play.calls_open,
        "hold": round(scene.hold * 1000),
        "reading": round(scene.reading * 1000),
        "free": view.rules.free_play,
        "tempo": round(scene.tempo * 100),
        "clock": play.clock,
        **play.once(_news),
    }


def _phase(play: Play) -> str:
    if play.shuffling:
        return "shuffle"
    return "sheet" if play.view.result else "play" if play.view.every_trick else "calls"


def _news(play: Play) -> Context:
    """What has just happened."""
    view = play.view
    if play.shuffling:
        return {}
    if not view.moves:
        return {"face_up": view.calls.face_up}
    claim = sawa_claim(play)
    seat, token = view.moves[-1]
    seat = claim[0] if claim else seat
    said = said_by(play, seat)
    if view.rules.free_play and token.isupper():  # projects were said as they were declared
        said = tuple(word for word in said if word in ("baloot", "ekka"))
    if token == CLOSE:
        return {}
    news: Context = {"mover": play.person(seat), "said": said}
    if claim or not token.isupper():  # only cards are written in capitals
        return news
    news["played"] = token
    if not (view.trick and view.trick.cards):
        news["taken_by"] = play.person(view.tricks[-1].winner(view.trump))
    return news

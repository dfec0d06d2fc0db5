"""What the viewer can tap: cards, calls, answers to a proposal, and the menu."""

from collections.abc import Iterable
from functools import cache
from itertools import pairwise, permutations

from engine.rules import DECK, SEATS, Card, Question, SeatView, Suit, is_out_of_turn, sawa_leads, team_of
from engine.rules.cards import SUITS, strongest_first
from engine.rules.free_play import DECLARE, SAWA
from engine.rules.projects import best_projects
from games.core import pace
from games.core.places import Place
from games.tables.votes import Vote

from .panel import Changes, Context, panel, play_panel
from .scene import Play, Scene
from .seats import call_word

#: The questions that a player may answer with "pass" ahead of time.
PASSABLE = (Question.OVERCALL, Question.TAKE, Question.DOUBLE)


@play_panel("games/panels/hand.html")
def hand(play: Play) -> Context | None:
    if play.watching:
        return None
    view = play.view
    choosing = view.trick is not None and play.is_my_turn and len(view.cards) > 1  # the last plays itself
    return {
        "cards": tuple((card, choosing and card in view.legal) for card in _sorted(view)),
        "count": len(view.cards),
        "choosing": choosing,
    }


@play_panel("games/panels/calls.html")
def calls(play: Play) -> Context | None:
    view, question = play.view, play.view.calls.question
    if view.turn is None or play.watching:
        return None
    if question is None:
        return _words_in_play(view)
    asked = [token for token in view.legal if not is_out_of_turn(token)]
    return {
        "question": question.value if asked else "",
        "passable": question in PASSABLE,
        "buttons": tuple((token, call_word(token, question, view.calls.round)) for token in asked),
        "waiting": not play.calls_open,
        "interruptions": tuple(filter(is_out_of_turn, view.legal)),
        "pass_ahead": not asked and _may_yet_be_asked(view),
    }


def _words_in_play(view: SeatView) -> Context | None:
    if not view.rules.free_play:
        return {"sawa": True} if sawa_leads(view) else None
    if DECLARE in view.legal:
        return {"declare": tuple(project.kind for project in best_projects(view.cards, view.trump))}
    return {"sawa": True, "is_move": True} if SAWA in view.legal else None


@panel("games/panels/banner.html", Changes.EACH_HAND)
def banner(scene: Scene) -> Context | None:
    table, play = scene.table, scene.play
    if play is None or scene.progress is None:
        return None
    mine = table.seats[play.view.seat]
    if table.knocks and not (play.watching or mine.covered):
        return {"knock": table.knocks[0]}
    if scene.progress.winner is not None:
        return None
    if play.picker is not None and play.picker != scene.seat:
        return {"picker": play.person(play.picker)}
    if play.watching:
        return {"paused": pace.LONGEST_PAUSE // 60, "watching": True} if table.paused_at else None

    def backers(motion: Vote) -> tuple[object, ...]:
        seats = [s for s in SEATS if motion is not Vote.CONCEDE or team_of(s) == play.us]
        in_order = sorted(seats, key=lambda s: table.seats[s].voted_at)
        return tuple(play.person(s) for s in in_order if motion in table.seats[s].votes)

    for motion in (Vote.CONCEDE, Vote.PAUSE):
        if proposers := backers(motion):
            return {"motion": motion.value, "backers": proposers, "agreed": motion in mine.votes}
    if table.paused_at:
        return {
            "paused": pace.LONGEST_PAUSE // 60,
            "backers": backers(Vote.RESUME),
            "agreed": Vote.RESUME in mine.votes,
        }
    return {"covered": True} if mine.covered else None


@panel("games/panels/menu.html", Changes.EACH_HAND)
def menu(scene: Scene) -> Context:
    table = scene.table
    running = scene.progress is not None and scene.progress.winner is None
    is_rated = scene.progress is not None and scene.progress.rated
    has_room = table.mode.allows_newcomers and not is_rated and any(s.player is None for s in table.seats)
    return {
        "rules": table.rules,
        "clock": table.clock if table.among_people or not scene.started else 0,
        "seated": scene.seat is not None,
        "running": running,
        "can_pause": running and table.among_people and not table.paused_at,
        "speed": table.speed if running and not table.among_people else "",
        "level": table.level,
        "has_place": scene.place is not Place.WATCHING,
        "can_invite": scene.play is not None and (table.watchable or has_room),
        "offers_newcomers": has_room,
        "offers_strangers": has_room and running and not (table.code or table.mode.is_matchmade),
        "public": table.public,
        "allows_newcomers": table.allows_newcomers,
        "any_barred": bool(table.barred),
        "rated": is_rated,
        "is_host": scene.is_host,
        "watchable": table.watchable,
    }


@panel("games/panels/leaving.html", Changes.EACH_HAND)
def leaving(scene: Scene) -> Context:
    table, progress = scene.table, scene.progress
    if progress is None or progress.winner is not None:
        return {"cost": ""}
    if not table.mode.is_matchmade:
        return {"cost": "" if table.among_people else "match"}
    is_deserted = sum(occupant.in_person for occupant in table.seats) < 2
    return {"cost": "free" if is_deserted else "rating" if progress.rated else "loss"}


def _may_yet_be_asked(view: SeatView) -> bool:
    """Whether an overcall or a double could still come to this seat. It depends on public calls alone."""
    calls = view.calls
    if calls.question is Question.DOUBLE:
        return view.seat in calls.waiting
    if calls.question is Question.RAISE:
        return False
    if calls.question is Question.BID:
        return view.rules.doubling and any(call.seat == view.seat for call in calls.made)
    defending = calls.contract is not None and team_of(calls.contract.buyer) != team_of(view.seat)
    return view.seat in calls.waiting or (view.rules.doubling and defending)


def _sorted(view: SeatView) -> list[Card]:
    played = [card for seat, card in view.moves if seat == view.seat and card.isupper()]
    return in_order(view.cards, [*view.cards, *played], view.trump)


def in_order(cards: Iterable[Card], dealt: Iterable[Card], trump: Suit | None) -> list[Card]:
    """Suits in alternating colours, trumps first, each by strength. The order holds as suits run out."""
    return sorted(cards, key=_order(frozenset(card[1] for card in dealt), trump).index)


@cache
def _order(suits: frozenset[Suit], trump: Suit | None) -> list[Card]:
    def clashes(order: tuple[Suit, ...]) -> tuple[int, bool]:
        return sum((a in "HD") == (b in "HD") for a, b in pairwise(order)), order[:1] != (trump,)

    order = min(permutations(sorted(suits, key=SUITS.index)), key=clashes)
    return [card for suit in order for card in strongest_first(DECK, trump) if card[1] == suit]

"""The score: always in sight, after each hand (النشرة), and for the whole match."""

from collections.abc import Callable
from typing import NamedTuple

from engine.rules import SEATS, Contract, Result, Seat, Takings, Team, team_of
from engine.rules.contract import GAHWA
from engine.rules.scoring import LAST_TRICK
from games.core.state import Person, Progress
from games.tables.votes import Vote

from .panel import Changes, Context, panel, play_panel
from .qayd import verdict
from .scene import Play, Scene, person_at


class Column(NamedTuple):
    """One team's side of a score sheet."""

    tricks: int
    last_trick: int
    projects: tuple[str, ...]
    project_points: int
    raw_total: int
    points: int


class Line(NamedTuple):
    """One played hand of the match."""

    contract: Contract
    ours: bool
    made: bool
    kaboot: bool
    points: tuple[int, int]
    qayd: bool

    @property
    def times(self) -> int:
        """What the hand's worth was multiplied by, where that explains its score."""
        return (
            self.contract.level if 1 < self.contract.level < GAHWA and not (self.kaboot or self.qayd) else 0
        )


@play_panel("games/panels/scoreboard.html", Changes.EACH_HAND)
def scoreboard(play: Play) -> Context:
    contract = play.view.contract
    return {
        "score": play.ours_first(play.score),
        "contract": contract,
        "buyer": play.person(contract.buyer) if contract else None,
        "rules": play.view.rules,
        "captains": play.captains,
    }


@panel("games/panels/sheet.html", Changes.EACH_HAND)
def sheet(scene: Scene) -> Context | None:
    play, progress = scene.play, scene.progress
    if play is None or progress is None:
        return None
    result, mine = play.view.result, play.seats[play.view.seat]
    context: Context = {"id": f"{progress.match_id}-{progress.hand_number}", "captains": play.captains}
    if result:
        context |= {
            "outcome": result.outcome,
            "ready": Vote.NEXT in mine.votes,
            "is_held": any(Vote.PAUSE in occupant.votes for occupant in play.seats),
            **hand_sheet(result, play.us, play.person),
        }
    if result and result.takings:
        context["buyer"] = play.person(result.takings.contract.buyer)
    if progress.winner is not None:
        return context | _ending(scene, play, progress)
    return context if result and not scene.table.paused_at else None


def hand_sheet(result: Result, us: Team, person: Callable[[Seat], Person] | None = None) -> Context:
    if (takings := result.takings) is None:
        return {}
    return {
        **(verdict(result, us, person) if result.qayd and person else {}),
        "line": _line(result, takings, us),
        "columns": tuple(_column(result, takings, team) for team in (us, 1 - us)),
        "is_swept": takings.kaboot is not None and _loses_extras(result, takings, 1 - takings.kaboot),
    }


@panel("games/panels/tally.html", Changes.EACH_HAND)
def tally(scene: Scene) -> Context | None:
    play = scene.play
    if play is None or scene.progress is None:
        return None
    played = [result for result in scene.progress.results if result.takings]
    return {
        **(hand_sheet(played[-1], play.us, play.person) if played else {}),
        "lines": tuple(_line(r, r.takings, play.us) for r in played if r.takings),
        "captains": play.captains,
        "score": play.ours_first(play.score),
        "target": scene.table.mode.target,
    }


def _ending(scene: Scene, play: Play, progress: Progress) -> Context:
    """It is told as a win or a loss only to those who played."""
    seats, played = play.seats, progress.final_seats or play.seats
    has_played = scene.seat is not None and played[scene.seat].player == scene.player
    captains = tuple(person_at(played, team) for team in play.ours_first((0, 1)))
    return {
        "template": "games/panels/ending.html",
        "captains": None if has_played else captains,
        "seated": scene.seat is not None,
        "sets_up": scene.is_host and (scene.table.among_people or scene.table.code is not None),
        "among_people": scene.table.among_people,
        "is_classic": scene.table.rules.preset == "classic",
        "has_replay": scene.table.mode.has_replay,
        "winner": "us" if progress.winner == play.us else "them",
        "conceded": progress.conceded,
        "score": play.ours_first(play.score),
        "match": progress.slug,
        "winners": tuple(person_at(played, seat) for seat in SEATS if team_of(seat) == progress.winner),
        "ready": Vote.REMATCH in seats[play.view.seat].votes,
        "backers": tuple(play.person(seat) for seat in SEATS if Vote.REMATCH in seats[seat].votes),
    }


def _line(result: Result, takings: Takings, us: Team) -> Line:
    buyers = team_of(takings.contract.buyer)
    points = (result.points[us], result.points[1 - us])
    return Line(
        takings.contract,
        buyers == us,
        result.winner == buyers,
        takings.kaboot is not None,
        points,
        bool(result.qayd),
    )


def _loses_extras(result: Result, takings: Takings, team: Team) -> bool:
    return not result.points[team] and (takings.baloot == team or bool(takings.projects[team]))


def _column(result: Result, takings: Takings, team: Team) -> Column:
    last_trick = LAST_TRICK * (takings.last_trick == team)
    return Column(
        tricks=takings.card_points[team] - last_trick,
        last_trick=last_trick,
        projects=takings.projects[team] + ("baloot",) * (takings.baloot == team),
        project_points=takings.raw_total(team) - takings.card_points[team],
        raw_total=takings.raw_total(team),
        points=result.points[team],
    )

"""The score: always in sight, after each hand (النشرة), and for the whole match."""

from typing import NamedTuple

from engine.rules import SEATS, Contract, Result, Takings, Team, team_of
from engine.rules.contract import GAHWA
from engine.rules.scoring import LAST_TRICK
from games.groups.line import making_way
from games.models import Practice
from games.tables.votes import Vote

from .facts import Facts
from .scene import Person, Play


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

    @property
    def won(self) -> bool:
        return self.ours == self.made

    @property
    def times(self) -> int:
        """What the hand's worth was multiplied by, where that explains its score."""
        return self.contract.level if 1 < self.contract.level < GAHWA and not self.kaboot else 0


def scoreboard(play: Play) -> Facts:
    contract = play.view.contract
    return {
        "score": play.ours_first(play.progress.score),
        "contract": contract,
        "buyer": play.person(contract.buyer) if contract else None,
        "rules": play.table.rules,
        "captains": play.captains,
        "is_retry": play.progress.practice == Practice.RETRY,
    }


def sheet(play: Play) -> Facts | None:
    progress, result = play.progress, play.view.result
    mine = play.table.seats[play.view.seat]
    facts: Facts = {"id": f"{progress.match_id}-{progress.hand_number}", "captains": play.captains}
    if result:
        facts |= {"outcome": result.outcome, "ready": Vote.NEXT in mine.votes, **hand_sheet(result, play.us)}
    if result and result.takings:
        facts["buyer"] = play.person(result.takings.contract.buyer)
    if progress.winner is not None:
        return facts | _ending(play)
    return facts if result and not play.table.paused_at else None


def hand_sheet(result: Result, us: Team) -> Facts:
    if (takings := result.takings) is None:
        return {}
    return {
        "line": _line(result, takings, us),
        "columns": tuple(_column(result, takings, team) for team in (us, 1 - us)),
    }


def tally(play: Play) -> Facts:
    return {
        "lines": tuple(_line(r, r.takings, play.us) for r in play.progress.results if r.takings),
        "captains": play.captains,
        "score": play.ours_first(play.progress.score),
    }


def _ending(play: Play) -> Facts:
    seats = play.table.seats
    return {
        "winner": "us" if play.progress.winner == play.us else "them",
        "conceded": play.progress.conceded,
        "score": play.ours_first(play.progress.score),
        "match": play.progress.slug,
        "practice": play.progress.practice,
        "winners": tuple(play.person(seat) for seat in SEATS if team_of(seat) == play.progress.winner),
        "changes": _changes(play),
        "group": play.table.group and play.table.slug,
        "ready": Vote.REMATCH in seats[play.view.seat].votes,
        "backers": tuple(play.person(seat) for seat in SEATS if Vote.REMATCH in seats[seat].votes),
    }


def _changes(play: Play) -> tuple[tuple[str, Person], ...]:
    """Who is about to be seated from the line, and in whose place."""
    group = play.table.group
    order = making_way(play.table.seats, play.progress.winner if group and group.winners_stay else None)
    return tuple(
        (waiter.name, play.person(seat)) for waiter, seat in zip(play.table.line, order, strict=False)
    )


def _line(result: Result, takings: Takings, us: Team) -> Line:
    buyers = team_of(takings.contract.buyer)
    points = (result.points[us], result.points[1 - us])
    return Line(takings.contract, buyers == us, result.winner == buyers, takings.kaboot is not None, points)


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

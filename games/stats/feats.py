"""What a hand adds to a player's figures."""

from collections.abc import Iterator

from engine.rules import Result, Seat, team_of


def feats(result: Result, seat: Seat) -> Iterator[str]:
    """A buy is the buyer's own. Kaboots and projects are the team's, as on the score sheet."""
    takings, team = result.takings, team_of(seat)
    if takings is None:
        return
    if takings.contract.buyer == seat:
        yield f"{takings.contract.game}:{'made' if result.winner == team else 'lost'}"
    if (qayd := result.qayd) and qayd.caller == seat:
        yield "qayd:made" if qayd.foul else "qayd:lost"
    if qayd and qayd.foul and qayd.accused == seat:
        yield "caught"
    if takings.kaboot is not None:
        yield "kaboot:made" if takings.kaboot == team else "kaboot:lost"
    if takings.baloot == team:
        yield "baloot"
    yield from takings.projects[team]

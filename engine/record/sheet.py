"""The score sheet that `baloot replay` prints for people."""

from collections.abc import Iterator

from engine.rules import DECK, Contract, Pair, Result, Rules, changed_options, team_of
from engine.rules.cards import SUIT_SIGNS, pretty

from .fault import Fault
from .replay import Replay

_ROW = "{:>4}  {:<21}  {:<6}  {:^11}  {:^9}  {:^9}  {}"
_HEADINGS = ("Hand", "Game", "Buyer", "Card points", "Points", "Score", "Notes")
_LEVELS = {2: "Double", 3: "Triple", 4: "Four", 5: "Gahwa"}
_FOULS = {
    None: "a wrong call",
    "locked": "a trump led in a locked hand",
    "revoke": "a revoke",
    "no_cut": "a failure to cut",
    "no_overtrump": "a failure to overtrump",
    "false_sawa": "a false claim",
}
_UNPLAYED = {"passed": "Passed out", "kawesh": "Kawesh"}


def score_sheet(number: int, outcome: Replay | Fault) -> str:
    if isinstance(outcome, Fault):
        return fault_line(number, outcome)
    title = f"Record {number}: {_rules(outcome.match.rules)}. Figures are team 0 (seats 0 and 2) : team 1."
    rows = [_ROW.format(*row).rstrip() for row in (_HEADINGS, *_rows(outcome))]
    return "\n".join([title, "", *rows, "", _standing(outcome)])


def fault_line(number: int, fault: Fault) -> str:
    places = (("Record", number), ("hand", fault.hand), ("move", fault.move))
    return f"{', '.join(f'{name} {place}' for name, place in places if place)}: {fault}"


def _rules(rules: Rules) -> str:
    options = [f"{name} {'on' if is_on else 'off'}" for name, is_on in changed_options(rules).items()]
    return ", ".join([f"{rules.preset} rules", *options])


def _rows(replay: Replay) -> Iterator[tuple[object, ...]]:
    score = replay.start
    if any(score):
        yield "", "Carried over", "", "", "", _pair(score), ""
    for number, result in enumerate(replay.results, 1):
        score = (score[0] + result.points[0], score[1] + result.points[1])
        if takings := result.takings:
            figures = (
                "Qayd" if result.qayd else _pair(takings.card_points),
                _pair(result.points),
                _pair(score),
            )
            buyer = f"seat {takings.contract.buyer}"
            yield number, _game(takings.contract), buyer, *figures, "; ".join(_notes(result))
        else:
            yield number, _UNPLAYED[result.outcome], "", "", "", _pair(score), ""


def _pair(pair: Pair) -> str:
    return f"{pair[0]:>3} : {pair[1]:<3}"


def _game(contract: Contract) -> str:
    suit = contract.trump and SUIT_SIGNS[contract.trump]
    words = (contract.game.title(), suit, _LEVELS.get(contract.level), "locked" if contract.locked else None)
    return " ".join(word for word in words if word)


def _notes(result: Result) -> Iterator[str]:
    takings = result.takings
    assert takings
    if qayd := result.qayd:
        named = pretty(qayd.trick[-1]) if qayd.trick else "Sawa"
        yield f"seat {qayd.caller} called seat {qayd.accused}'s {named}: {_FOULS[qayd.foul]}"
    if result.winner != team_of(takings.contract.buyer):
        yield "buy lost"
    for team in (0, 1):
        feats = [kind.title() for kind in takings.projects[team]]
        feats += ["Baloot"] * (takings.baloot == team) + ["Kaboot"] * (takings.kaboot == team)
        if feats:
            yield f"team {team}: {', '.join(feats)}"


def _standing(replay: Replay) -> str:
    match = replay.match
    if match.winner is not None:
        return f"Team {match.winner} wins the match, {max(match.score)} to {min(match.score)}."
    if replay.conceded_by is not None:
        return f"Team {replay.conceded_by} conceded the match, at {match.score[0]} : {match.score[1]}."
    standing = f"The match is not over, at {match.score[0]} : {match.score[1]}."
    if match.hand is None or (seat := match.hand.turn) is None:
        return standing
    moves = ", ".join(pretty(move) if move in DECK else move for move in match.hand.legal(seat))
    return f"{standing} Seat {seat} is to move: {moves}."

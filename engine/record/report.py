"""What `baloot replay --json` prints for a record."""

import json
from typing import Any

from engine.rules import Result

from .fault import Fault
from .replay import Replay


def json_report(outcome: Replay | Fault) -> str:
    if isinstance(outcome, Fault):
        return json.dumps({"error": {"hand": outcome.hand, "move": outcome.move, "message": str(outcome)}})
    match, hand = outcome.match, outcome.match.hand
    to_move = {"seat": hand.turn, "legal": hand.legal(hand.turn)} if hand and hand.turn is not None else None
    hands = [_hand(result) for result in outcome.results]
    return json.dumps({"hands": hands, "score": match.score, "winner": match.winner, "next": to_move})


def _hand(result: Result) -> dict[str, Any]:
    if result.takings is None:
        return {"outcome": result.outcome, "points": result.points}
    contract = result.takings.contract
    qayd = result.qayd
    ending = (
        {"caller": qayd.caller, "foul": qayd.foul} if qayd else {"card_points": result.takings.card_points}
    )
    return {
        "outcome": result.outcome,
        "contract": contract.game,
        "trump": contract.trump,
        "buyer": contract.buyer,
        "level": contract.level,
        **ending,
        "points": result.points,
    }

"""The engine's values as the JSON that the models keep. Stored keys are never renamed."""

from dataclasses import asdict
from typing import Any

from engine.rules import Contract, Qayd, Result, Rules, Takings

Json = dict[str, Any]


def dump_rules(rules: Rules) -> Json:
    return asdict(rules)


def load_rules(stored: Json) -> Rules:
    return Rules(**stored)


def dump_result(result: Result) -> Json:
    takings = result.takings and {**result.takings._asdict(), "contract": result.takings.contract._asdict()}
    stored = {"outcome": result.outcome, "points": result.points, "winner": result.winner, "takings": takings}
    return stored | ({"qayd": result.qayd._asdict()} if result.qayd else {})


def load_result(stored: Json) -> Result:
    result = Result(stored["outcome"], tuple(stored["points"]), stored["winner"])
    if stored["takings"] is None:
        return result
    if qayd := stored.get("qayd"):
        cards = {name: tuple(qayd[name]) for name in ("trick", "held", "evidence")}
        result = result._replace(qayd=Qayd(**qayd | cards))
    takings = Takings(**stored["takings"])
    return result._replace(
        takings=takings._replace(
            contract=Contract(**stored["takings"]["contract"]),
            card_points=(takings.card_points[0], takings.card_points[1]),
            projects=(tuple(takings.projects[0]), tuple(takings.projects[1])),
        )
    )

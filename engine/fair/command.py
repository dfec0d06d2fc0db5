"""`baloot verify`: checks the proof that each record's deals were fair."""

import json
from collections.abc import Iterator, Sequence

from engine.record import Fault
from engine.record.command import run
from engine.record.report import json_report
from engine.record.sheet import fault_line

from .proof import Verified, verify
from .scheme import CHAIN, Shuffle


def main(argv: Sequence[str]) -> int:
    """Takes the arguments after `baloot verify`, and returns the exit status."""
    description = "Check that every deck in match records follows from what was committed to beforehand."
    return run("verify", description, argv, verify, _as_json, _for_people, _is_proved)


def _is_proved(outcome: Verified) -> bool:
    return outcome.proved == outcome.hands


def _as_json(outcome: Verified | Fault) -> str:
    if isinstance(outcome, Fault):
        return json_report(outcome)
    shuffles = [
        {
            "first_hand": shuffle.first_hand,
            "commitment": shuffle.commitment,
            "mix": shuffle.mix,
            "contributed": _seats(shuffle, came=True),
            "missing": _seats(shuffle, came=False),
        }
        for shuffle in outcome.shuffles
    ]
    return json.dumps({"verified": outcome.proved, "hands": outcome.hands, "shuffles": shuffles})


def _for_people(number: int, outcome: Verified | Fault) -> str:
    if isinstance(outcome, Fault):
        return f"{fault_line(number, outcome)}\nNOT VERIFIED."
    verdict = (
        "verified. Every deck follows from what is below."
        if _is_proved(outcome)
        else "NOT PROVED. The decks follow from the server's secret, but it could have chosen some or all."
    )
    lines = [f"Record {number}: {verdict}"]
    for shuffle in outcome.shuffles:
        first, last = outcome.hands_of(shuffle)[0], outcome.hands_of(shuffle)[-1]
        lines += ["", f"Hands {first} to {last}" if last > first else f"Hand {first}", *_describe(shuffle)]
        if last < min(outcome.hands, first + CHAIN - 1):
            lines.append("  The server ended this shuffle early, as after a restore. Why is not proved.")
    return "\n".join(
        [*lines, "", "No record shows that the server, which knew the decks, kept them from its bots."]
    )


def _describe(shuffle: Shuffle) -> Iterator[str]:
    yield f"  The server's seal    {shuffle.commitment}"
    yield f"  The shuffle's code   {shuffle.mix}"
    for seat, commitment, randomness in shuffle.contributions:
        missing = "missing: committed, but not revealed" if commitment else "missing"
        yield f"  Seat {seat}'s randomness  {randomness or missing}"
    if came := _seats(shuffle, came=True):
        yield f"  The proof holds for whoever gave randomness: seat {', '.join(map(str, came))}."
    else:
        yield "  No player's randomness is in these decks, so the server could have chosen them."


def _seats(shuffle: Shuffle, *, came: bool) -> list[int]:
    return [given.seat for given in shuffle.contributions if bool(given.randomness) == came]

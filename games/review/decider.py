"""What decided a match, in a sentence: the kind of hand on which the winners gained most."""

from collections import defaultdict

from django.utils.translation import gettext_lazy as _

from engine.rules import Result, team_of
from games.core.finished import FinishedMatch

QAYD = _("Qayd decided it: the winners gained %(points)s on it, most of all in hand %(hand)s.")
DOUBLED = _("Doubling decided it: the winners gained %(points)s on it, most of all in hand %(hand)s.")
KABOOT = _("Kaboots decided it: the winners gained %(points)s on them, most of all in hand %(hand)s.")
FAILED = _("Failed buys decided it: the winners gained %(points)s on them, most of all in hand %(hand)s.")
MADE = _("Sound buys decided it: the winners gained %(points)s on them, most of all in hand %(hand)s.")


def decider(finished: FinishedMatch) -> str:
    match = finished.match
    if match.conceded or match.winner is None:
        return str(_("It ended by a concession.") if match.conceded else _("The match was abandoned."))
    kinds: dict[str, dict[int, int]] = defaultdict(dict)  # the winners' gain, by hand
    for hand in finished.hands:
        if (result := hand.result) and result.takings:
            kinds[_kind(result)][hand.number] = result.points[match.winner] - result.points[1 - match.winner]
    if not kinds:
        return str(_("Nobody bought."))
    kind, gains = max(kinds.items(), key=lambda each: sum(each[1].values()))
    return kind % {"points": sum(gains.values()), "hand": max(gains, key=gains.__getitem__)}


def _kind(result: Result) -> str:
    takings = result.takings
    assert takings
    truths = {
        QAYD: result.qayd is not None,
        DOUBLED: takings.contract.level > 1,
        KABOOT: takings.kaboot is not None,
        FAILED: result.winner != team_of(takings.contract.buyer),
        MADE: True,
    }
    return next(str(kind) for kind, is_true in truths.items() if is_true)

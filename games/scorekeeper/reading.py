"""What a sheet's page shows."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from engine.rules import SEATS
from engine.rules.possible import possible_scores
from engine.rules.scoring import TARGET
from games.core.stored import load_result, load_rules
from games.screen.scores import hand_sheet

from .models import Line, Sheet
from .writing import score_of


class Row(NamedTuple):
    line: Line
    is_odd: bool
    worked: dict[str, object]


def page_of(sheet: Sheet) -> dict[str, object]:
    rules, matches = load_rules(sheet.rules), list(sheet.matches.prefetch_related("lines", "chairs__player"))
    played = [
        (match, lines) for match in matches if (lines := [n for n in match.lines.all() if not n.is_undone])
    ]
    match, lines = played[-1] if played else (matches[-1], [])
    sides, score = sheet.names or [_("Us"), _("Them")], score_of(match)
    named = {chair.seat: chair.player for chair in matches[-1].chairs.all()}
    places = _("The keeper"), _("On their right"), _("Their partner"), _("On their left")

    def rows(lines: list[Line]) -> list[Row]:
        return [
            Row(
                line,
                (line.us, line.them) not in possible_scores(rules),
                hand_sheet(load_result(line.result), 0) if line.result else {},
            )
            for line in reversed(lines)
        ]

    return {
        "sheet": sheet,
        "sides": sides,
        "score": score,
        "target": TARGET,
        "winner": None if match.winner is None else sides[match.winner],
        "wins": [sum(each.winner == team for each in matches) for team in (0, 1)],
        "rows": rows(lines),
        "earlier": [(score_of(each), rows(own)) for each, own in reversed(played[:-1])],
        "seats": [(seat, named.get(seat), places[seat]) for seat in SEATS],
        "dealer": (sheet.first_dealer + sum(len(own) for _each, own in played)) % 4,
    }

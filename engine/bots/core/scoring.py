"""The game points of a finished table. `engine.rules.scoring` is the readable original."""

from ...rules.contract import GAHWA
from ...rules.projects import BALOOT_CARD_POINTS
from ...rules.scoring import BALOOT_GAME_POINTS, REVERSE_KABOOT, TARGET
from .bits import ACE, NO_TRUMP
from .jit import compiled
from .table import BALOOT_TO_WINNERS, DECIDE_ON_TOTALS, KABOOT_MULTIPLIED, NOBODY, Table
from .table import REVERSE_KABOOT as KABOOT_REVERSED


@compiled
def _convert(table: Table, card_points: int) -> int:
    tens = (card_points + 4) // 10
    return 2 * tens + (card_points % 10 == 5) if table.trump == NO_TRUMP else tens


@compiled
def _has_baloot(table: Table, team: int) -> bool:
    return bool(table.baloot != NOBODY and table.baloot & 1 == team)


@compiled
def _totals(table: Table, team: int, worth: int) -> tuple[int, int]:
    """A team's total and its raw total."""
    counter = table.buyer & 1 ^ table.level & 1
    converted, baloot = _convert(table, table.points[counter]), _has_baloot(table, team)
    tricks = converted if team == counter else worth - converted
    return (
        tricks + _convert(table, table.projects[team]) + BALOOT_GAME_POINTS * baloot,
        table.points[team] + table.projects[team] + BALOOT_CARD_POINTS * baloot,
    )


@compiled
def _sole_award(table: Table, winner: int, worth: int) -> tuple[int, int]:
    """What the winners and the losers get, when the hand is not shared."""
    if table.level == GAHWA:
        return TARGET, 0
    made, kaboot = winner == table.buyer & 1, table.took != 3
    stake = worth * table.level
    if kaboot:
        stake = 44 if table.trump == NO_TRUMP else 25
        on_ace = table.trump == NO_TRUMP and table.buyer == 0 and table.face_up & 7 == ACE
        if table.rules & KABOOT_REVERSED and on_ace and not made:
            stake = REVERSE_KABOOT
        stake *= table.level if table.rules & KABOOT_MULTIPLIED else 1
    projects = table.projects[winner] + (0 if made and kaboot else table.projects[1 - winner])
    won = stake + _convert(table, projects) * min(table.level, 2)
    won += BALOOT_GAME_POINTS * _has_baloot(table, winner)
    losers_baloot = BALOOT_GAME_POINTS * _has_baloot(table, 1 - winner)
    if table.rules & BALOOT_TO_WINNERS:
        return won + (0 if made and kaboot else losers_baloot), 0
    return won, losers_baloot


@compiled
def game_points(table: Table) -> tuple[int, int]:
    buyers, worth = table.buyer & 1, 26 if table.trump == NO_TRUMP else 16
    bought, defended = _totals(table, buyers, worth), _totals(table, 1 - buyers, worth)
    if table.took != 3:
        made = table.took == 1 << buyers
    elif table.rules & DECIDE_ON_TOTALS:
        made = bought >= defended
    else:
        made = bought[1] > defended[1]

    winner = buyers if made else 1 - buyers
    shared = made and table.level == 1 and table.took == 3
    won, lost = (bought[0], defended[0]) if shared else _sole_award(table, winner, worth)
    return (won, lost) if winner == 0 else (lost, won)

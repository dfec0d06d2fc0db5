"""What the seat to call can see, as facts for the network."""

from .auction import Step
from .bits import ACE, SEVENS, TEN, lowest, size
from .jit import compiled
from .network import CALLS, GENERAL, Learned, Mind, Rows, forget, judge, note
from .projects import best_projects, project_points
from .table import DOUBLING, EKKA, NOBODY, Table

_rows = Rows()
# Of a suit. Its kind says whether it is the face-up card's, and whether it is the standing Hokm's.
_CARD = _rows(4, 8)
_LENGTH = _rows(4, 6)
_HOLDING = _rows(256)  # with the face-up card
_FACE_UP = _rows(2, 8)
# Of the whole position.
_MOMENT = _rows(6, 2, 4)  # question; round; seat
_CONTRACT = _rows(3, 4)  # game; buyer, counted on from this seat
_STAKES = _rows(5, 2)
_TERMS = _rows(2, 2)
_HONOURS = _rows(5, 5)  # Aces; Tens
_FACE_UP_RANK = _rows(8)
_PROJECTS = _rows(2, 6)  # without the face-up card or with it; their grade
# Of a call.
_CALL = _rows(8)
_ANSWER = _rows(6, 2, 8)  # question; round; call


@compiled
def judge_calls(learned: Learned, mind: Mind, table: Table, step: Step, five: int) -> int:
    """Fills in the worth of each call offered to a seat with five given cards, and returns the best."""
    forget(mind)
    six = five | 1 << table.face_up
    for suit in range(4):
        kind, holding = (suit == 0) + 2 * (suit == step.trump), five >> 8 * suit & 255
        note(mind, suit, _LENGTH[kind, size(holding)])
        note(mind, suit, _HOLDING[six >> 8 * suit & 255])
        while holding:
            note(mind, suit, _CARD[kind, lowest(holding)])
            holding &= holding - 1
    note(mind, 0, _FACE_UP[int(step.trump == 0), table.face_up])

    note(mind, GENERAL, _MOMENT[step.question, step.round, step.seat])
    note(mind, GENERAL, _TERMS[int(table.rules & EKKA > 0), int(table.rules & DOUBLING > 0)])
    note(mind, GENERAL, _HONOURS[size(five & SEVENS << ACE), size(five & SEVENS << TEN)])
    note(mind, GENERAL, _FACE_UP_RANK[table.face_up])
    if step.buyer != NOBODY:
        note(mind, GENERAL, _CONTRACT[step.game, step.buyer - step.seat & 3])
        note(mind, GENERAL, _STAKES[step.level - 1, step.locked])
    for taken in range(2):
        points = project_points(1, best_projects(six if taken else five, 1))
        grade = (points >= 20) + (points >= 50) + (points >= 70) + (points >= 100) + (points >= 200)
        note(mind, GENERAL, _PROJECTS[taken, grade])

    rest = step.offered
    while rest:
        call = lowest(rest)
        rest &= rest - 1
        mind.traits[call, 0] = _CALL[call & 7]
        mind.traits[call, 1] = _ANSWER[step.question, step.round, call & 7]
    return judge(learned, CALLS, mind, step.offered)

"""One known deal, and the places in it where tests begin."""

from engine.rules import CLASSIC
from games.core.loading import load_table
from games.core.stored import dump_result
from tests.engine.support import deck_for
from tests.support.tables import deal_next, play_until, started_table

EVERYONE = (0, 1, 2, 3)

#: Seat 0 speaks first and takes the face-up JH. Seat 3 is dealt a Kawesh, and seat 1 a Sira.
DECK = deck_for(
    dealer=3,
    face_up="JH",
    taker=0,
    hands={
        0: "9H AH AS TS 7D JH KC AC",
        1: "KD QD JD KS 7H TC 8H 8S",
        2: "AD TD QS TH QC KH JS 9C",
        3: "7S 9S 8D 7C 8C 9D QH JC",
    },
)
HOKM = "0 hokm, 1 pass, 2 pass, 3 pass"
FIRST_TRICK = "0 AS, 1 8S, 2 JS, 3 7S"


def dealt(moves="", people=EVERYONE, rules=CLASSIC, clock=0, deck=DECK):
    return started_table(people, rules, clock, deck, moves=moves)


def dealt_at(score, people=EVERYONE):
    """The same deal as a second hand, after a first that is said to have scored `score`."""
    table = dealt(people=people)
    result = play_until(table, lambda state: state.hand.result).hand.result
    deal_next(table, DECK)
    table.match.hands.filter(number=1).update(result=dump_result(result._replace(points=score)))
    table.match.hands.filter(number=2).update(dealer=3)
    return table


def log_of(table):
    """Every stored move of the match, as "0 hokm"."""
    return [f"{move.seat} {move.token}" for move in table.match.moves.all()]


def hand_of(table):
    return load_table(table.pk).hand

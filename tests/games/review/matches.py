"""Finished matches to look back on."""

from random import Random

from engine.bots import rule_of_thumb
from engine.rules import CLASSIC, DECK, seat_view
from games.models import MadeBy, Match
from games.tables import matches
from games.tables.moves import submit_move
from tests.engine.review.positions import BLUNDER, SURE_KABOOT
from tests.support.tables import deal_next, dealt_state, is_over, play_until, started_table


def whole_match(people=(0,), rules=CLASSIC, seed=152, slips=0.0):
    """Played to its end by rule of thumb, except that people choose at random in a share of their turns."""
    rng = Random(seed)
    table = started_table(people, rules, deck=rng.sample(DECK, 32))
    state = dealt_state(table)
    while not is_over(state):
        if state.hand.result:
            state = deal_next(table, rng.sample(DECK, 32))
            continue
        view = seat_view(state.hand, state.hand.turn)
        in_person = view.seat in people
        slipping = in_person and view.trick and rng.random() < slips
        move = rng.choice(view.legal) if slipping else rule_of_thumb(view)
        state = submit_move(state, view.seat, move, state.seen, MadeBy.PERSON if in_person else MadeBy.BOT)
    return Match.objects.get(pk=table.match_id)


def conceded(table):
    matches.concede(table.match, 1)
    return Match.objects.get(pk=table.match_id)


def blundered():
    """One hand, in which the host's only moves are a good buy and a planted blunder. Then a concession."""
    table = started_table(deck=SURE_KABOOT, moves=BLUNDER)
    play_until(table, lambda state: state.hand.result)
    return conceded(table)


def player_in(match, seat=0):
    return match.participants.get(seat=seat).player

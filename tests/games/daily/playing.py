"""Plays a set's deals as the site does, without a socket."""

from datetime import date

from engine.bots import Level, choose
from engine.rules import seat_view
from games.core.loading import load_table
from games.daily import entries, replies
from games.daily.jobs import find_par
from games.models import MadeBy
from games.tables.moves import submit_move

DAY, SEED = date(2027, 3, 10), "5" * 64


def beginner(view):
    return choose(view, Level.EASY)


def start(deal_set, player):
    entries.draw_deals(deal_set)
    return entries.play(deal_set, player.pk)


def play_deal(table, player=beginner, most=100):
    """With no `player`, the expert has that seat too."""
    state = load_table(table.pk)
    while (seat := state.hand.turn) is not None and len(state.hand.moves) < most:
        hand, deal = state.hand, state.table.details.deal_id
        if seat == 0 and player:
            move = player(seat_view(hand, 0))
        else:
            move = replies._stored(deal, hand) or replies._keep(deal, hand, replies._think(hand))
        state = submit_move(state, seat, move, state.seen, MadeBy.BOT if seat else MadeBy.PERSON)
    return state


def finish(deal_set, who, player=beginner):
    while table := start(deal_set, who):
        play_deal(table, player)
    find_par.run(deal_set.pk)
    return entries.entry_of(deal_set, who)

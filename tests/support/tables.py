"""Stored tables in any position, made through the site's own actions."""

import time
from importlib import import_module
from unittest import mock
from urllib.parse import quote

from django.conf import settings
from django.contrib import auth
from django.db import connection

from accounts.guests import GUEST_KEY, RENEWED_KEY
from accounts.models import Player
from engine import fair
from engine.bots import rule_of_thumb
from engine.fair import CHAIN, Contribution, key_before
from engine.fair.scheme import digest
from engine.rules import CLASSIC, seat_view
from games.core import modes
from games.core.loading import load_table
from games.groups.models import GROUP_MODE, Group
from games.models import MadeBy, NextSecret, Shuffle, Table
from games.play.modes import Casual
from games.tables import matches, rematches, seating, votes
from games.tables.moves import submit_move
from games.tables.opening import open_table

#: By seat: the host, an opponent, the host's partner, the other opponent.
CAST = [("أبو فهد", "falcon"), ("Sara", "pearl"), ("مُحَمَّد", "dhow"), ("سعد_99", "wolf")]


def new_player(name="Stranger", avatar="palm"):
    return Player.objects.create(name=name, avatar=avatar)


def waiting_table(people=(0,), rules=CLASSIC, clock=0):
    """A table with a person in each of the seats `people`. Seat 0 is the host."""
    table = open_table(Casual, {0: new_player(*CAST[0]).pk}, rules=rules, clock=clock, with_code=True)
    for seat in people[1:]:
        seating.sit(table.pk, new_player(*CAST[seat]).pk, seat)
    return Table.objects.get(pk=table.pk)


def started_table(people=(0,), rules=CLASSIC, clock=0, deck=None, dealer=3, moves=""):
    """`moves` reads "0 hokm, 1 pass". It is dealt as the site deals, from a fixed secret.

    A set `deck`, such as `tests.engine.support.deck_for` makes, cannot come from a shuffle, and has no proof.
    """
    table = waiting_table(people, rules, clock)
    secret = None if deck else _secret_that_makes(dealer, people)
    if secret:
        NextSecret.objects.create(table=table, secret=secret)
    matches.start(table.pk, table.host_id)
    table.refresh_from_db()
    if not secret:
        table.match.shuffles.all().delete()
        table.match.hands.update(dealer=dealer, **({"deck": " ".join(deck)} if deck else {}))
    play(table, moves)
    return table


def _secret_that_makes(dealer, people):
    """None for someone who plays alone, and so always speaks first."""
    for secret in (digest("test", number) for number in range(50)):
        shuffle = fair.Shuffle(key_before(secret, CHAIN), tuple(map(Contribution, sorted(people))))
        if shuffle.first_dealer(key_before(secret, CHAIN - 1)) == dealer:
            return secret
    return None


def make_majlis(table, name="Friends"):
    group = Group.objects.create(name=name, rules=table.rules, clock=0)
    group.tables.create(table=table)
    Table.objects.filter(pk=table.pk).update(mode=GROUP_MODE)
    table.refresh_from_db()
    return group


def player_at(table, seat):
    return table.seats.get(number=seat).player


def dealt_state(table):
    """The table's state, without waiting for anyone's part in a shuffle."""
    state = load_table(table.pk)
    return _deal(state, matches.end_shuffle) if state.shuffling else state


def play(table, moves):
    state = dealt_state(table)
    for move in filter(None, moves.split(", ")):
        state = submit_move(state, int(move[0]), move[2:], state.seen, MadeBy.PERSON)
    return state


def play_until(table, reached, rng=None):
    """Plays every seat as a bot would, dealing as needed, until `reached(state)`. `rng` seeds the deals."""
    state = dealt_state(table)
    while not reached(state):
        if state.hand.result:
            state = deal_next(table, rng.sample(sorted(state.hand.deal.deck), 32) if rng else None)
        else:
            turn = state.hand.turn
            state = submit_move(
                state, turn, rule_of_thumb(seat_view(state.hand, turn)), state.seen, MadeBy.BOT
            )
    return state


def deal_next(table, deck=None):
    """A set deck costs the match its proof."""
    state = load_table(table.pk)
    if deck:
        Shuffle.objects.filter(match=state.progress.match_id).delete()
    with mock.patch.object(modes, "shuffled_deck", (lambda: deck) if deck else modes.shuffled_deck):
        state = _deal(state, matches.deal_next)
    return _deal(state, matches.end_shuffle) if state.shuffling else state


def _deal(state, action):
    table, progress = state.table, state.progress
    action(table.id, progress.match_id, progress.hand_number + 1, state.game.next_dealer, progress.seq)
    return load_table(table.id)


def rematch(table):
    """Everyone taps "Play again", and the schedule does its part."""
    for seat in table.seats.exclude(player=None):
        votes.vote(table.pk, seat.player_id, votes.Vote.REMATCH)
    rematches.play_again(table.pk, load_table(table.pk).progress.match_id)
    return Table.objects.get(pk=table.pk)


def is_over(state):
    return state.progress.winner is not None


def session_key(player):
    """The cookie of a browser that is this player."""
    session = import_module(settings.SESSION_ENGINE).SessionStore()
    session[RENEWED_KEY] = int(time.time())
    if user := player.user:
        session[auth.SESSION_KEY] = str(user.pk)
        session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[-1]
        session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    else:
        session[GUEST_KEY] = player.pk
    session.create()
    if user:
        user.devices.create(session_id=session.session_key)
    return session.session_key


def database_url():
    """Points a server at the database that this process is using."""
    db = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{db['NAME']}"
    user, password, host = (quote(db[part], safe="") for part in ("USER", "PASSWORD", "HOST"))
    return f"postgres://{user}:{password}@{host}:{db['PORT'] or 5432}/{db['NAME']}"

from games.play.modes import Casual
from games.tables import matches, seating, votes
from games.tables.opening import open_table
from tests.support.tables import play_until


def running_match(player):
    table = open_table(Casual, {0: player.pk})
    matches.start(table.pk, player.pk)
    table.refresh_from_db()
    play_until(table, lambda state: state.progress.seq >= 4)
    return table


def finished_match(player):
    table = running_match(player)
    votes.vote(table.pk, player.pk, votes.Vote.CONCEDE)
    seating.leave(table.pk, player.pk)
    return table.match

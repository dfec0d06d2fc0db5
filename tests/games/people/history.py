from games.tables import matches, seating, setup, votes
from tests.support.tables import play_until


def running_match(player):
    table = setup.create_table(player, alone=True)
    matches.start(table.pk, player.pk)
    table.refresh_from_db()
    play_until(table, lambda state: state.progress.seq >= 4)
    return table


def finished_match(player):
    table = running_match(player)
    votes.vote(table.pk, player.pk, votes.Vote.CONCEDE)
    seating.leave(table.pk, player.pk)
    return table.match

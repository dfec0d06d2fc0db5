from games.core.presence import HEARTBEAT_SECONDS, Presence


def test_nobody_is_away_until_a_room_has_been_heard():
    assert Presence(0).away_since(1) is None


def test_a_player_is_here_while_any_process_has_them():
    presence = Presence(0)
    assert [presence.hear("a", [1], 1), presence.hear("b", [1], 2), presence.hear("a", [], 3)] == [
        True,
        False,
        False,
    ]
    assert presence.hear("b", [], 4)
    assert presence.away_since(1) == 4


def test_the_players_of_a_process_that_falls_silent_are_away():
    presence = Presence(0)
    presence.hear("killed", [1], 0)
    presence.hear("alive", [2], 2 * HEARTBEAT_SECONDS)
    assert presence.is_here(1)
    presence.hear("alive", [2], 3 * HEARTBEAT_SECONDS)
    assert not presence.is_here(1)


def test_of_several_rooms_exactly_one_thinks_for_the_bots_until_it_falls_silent():
    rooms = sorted((Presence(0) for _ in range(3)), key=lambda room: room.name)
    for room in rooms:
        for other in rooms:
            room.hear(other.name, [7], 0)
    assert [room.leads for room in rooms] == [True, False, False]
    rooms[1].hear(rooms[1].name, [7], 60)
    assert rooms[1].leads

from games.models import Table
from tests.games.positions import names_at, table_of_four
from tests.support.page import cards_in
from tests.support.tables import player_at, waiting_table


def test_the_host_swaps_two_seats_or_moves_someone_to_a_free_one(open_tab):
    table = waiting_table((0, 1, 2))
    host = open_tab(table, 0)
    assert host.do("swap:1:2") == host.do("swap:1:3") == ""
    assert names_at(table) == ["أبو فهد", None, "Sara", "مُحَمَّد"]
    assert [seat.vacated for seat in table.seats.all()] == [False, True, False, False]


def test_a_removed_player_is_told_and_cannot_sit_until_let_back(open_tab, client_for):
    table = waiting_table((0, 1))
    sara = player_at(table, 1)
    tab = open_tab(table, sara)
    assert open_tab(table, 0).do("remove:1") == ""
    assert "removed you" in tab.catch_up().panels["waiting"]
    client_for(sara).post(f"{table.get_absolute_url()}sit/", {"seat": 2})
    assert names_at(table) == ["أبو فهد", None, None, None]
    assert "no longer have a seat" in tab.panels["notice"]

    assert open_tab(table, 0).do("let-back") == ""
    client_for(sara).post(f"{table.get_absolute_url()}sit/", {"seat": 2})
    assert names_at(table)[2] == "Sara"


def test_only_the_host_and_only_before_the_start(open_tab, no_timers):
    guest = open_tab(waiting_table((0, 1)), 1)
    assert (
        guest.do("remove:0")
        == guest.do("swap:0:1")
        == guest.do("watching:off")
        == "Only the host can do that."
    )
    host = open_tab(table_of_four(), 0)
    assert host.do("remove:1") == host.do("swap:1:2") == "Seats can be changed only before the match starts."
    assert "not understand" in host.do("swap:1:1")
    assert "not understand" in host.do("remove:4")


def test_a_spectator_sees_what_is_public_until_the_host_turns_watching_off(open_tab, no_timers):
    table = table_of_four("0 sun")
    host, spectator = open_tab(table, 0), open_tab(table, None)
    host.play("AS")
    assert cards_in("".join(spectator.catch_up().messages)) == {"AS"}
    assert "This table is full" in spectator.panels["onlooker"]
    assert spectator.play("KS") == "You are not seated at this table."

    assert host.do("watching:off") == ""
    assert spectator.catch_up().phase == "closed"
    assert not cards_in("".join(spectator.panels.values()))
    assert not Table.objects.get().watchable


def test_the_link_previews_with_its_host_and_a_picture(client_for, settings):
    settings.BALOOT_URL = "https://baloot.example"
    page = client_for().get(waiting_table().get_absolute_url()).text
    assert '<meta property="og:title" content="أبو فهد · Come and play Baloot">' in page
    assert f'property="og:image" content="https://baloot.example{settings.STATIC_URL}img/preview.jpg"' in page
    assert 'class="qr" src="data:image/svg+xml' in page

import pytest

from games.live.sockets import RELOAD
from games.screen.updates import WHOLE
from tests.games.positions import table_of_four
from tests.support.local_socket import Closed, LocalSocket
from tests.support.page import cards_in
from tests.support.tab import Tab
from tests.support.tables import player_at, waiting_table

pytestmark = pytest.mark.usefixtures("no_timers")


def is_accepted(run, path, **headers):
    try:
        LocalSocket(run, path, **headers).close()
    except Closed:
        return False
    return True


def test_a_socket_must_come_from_a_page_of_the_same_host(run):
    path = f"/t/{waiting_table().slug}/socket/"
    ours = ["http://testserver", "https://testserver", "http://TestServer"]
    others = ["", "null", "http://other.example", "http://testserver.example", "http://testserver:81"]
    assert [origin for origin in ours + others if is_accepted(run, path, origin=origin)] == ours


def test_with_a_public_address_another_name_for_this_host_is_refused(run, settings):
    settings.BALOOT_URL, settings.ALLOWED_HOSTS = "https://baloot.example", ["baloot.example"]
    path = f"/t/{waiting_table().slug}/socket/"
    assert is_accepted(run, path, host="behind-the-proxy:8000", origin="https://baloot.example")
    assert not is_accepted(run, path, host="other.example", origin="https://other.example")


def test_an_unknown_address_is_refused(run):
    assert not is_accepted(run, "/nowhere/")


def test_an_unknown_table_closes_with_a_code_of_its_own(run):
    with pytest.raises(Closed, match=str(RELOAD)):
        Tab(LocalSocket(run, "/t/nosuchtable/socket/"))


@pytest.mark.parametrize("cookie", ["sessionid=" + "a" * 32, "sessionid=", "sessionid=ليست جلسة أحد", ";=;"])
def test_a_cookie_that_is_no_session_is_a_strangers(run, cookie):
    tab = Tab(LocalSocket(run, f"/t/{table_of_four().slug}/socket/", cookie=cookie))
    tab.close()
    assert (bool(tab.panels["onlooker"]), tab.panels["hand"]) == (True, "")


def test_an_unknown_language_gets_arabic(open_tab):
    table = table_of_four()
    assert open_tab(table, 0, "xx").panels == open_tab(table, 0, "ar").panels != open_tab(table, 0).panels


def test_reconnecting_is_loading(client_for, open_tab):
    table = table_of_four()
    host, opponent = open_tab(table, 0), open_tab(table, 1)
    assert host.play("sun") == host.play("AS") == ""
    again = open_tab(table, 1)
    assert again.messages[0].startswith(WHOLE)
    assert again.panels == opponent.catch_up().panels
    page = client_for(player_at(table, 1)).get(table.get_absolute_url()).text
    assert all(again.panels[name] in page for name in ("status", "hand", "centre", "scoreboard"))


def test_an_update_holds_only_what_changed(open_tab):
    table = table_of_four("0 sun")
    host, partner = open_tab(table, 0), open_tab(table, 2)
    host.play("AS")
    assert cards_in(partner.catch_up().messages[-1]) == {"AS"}


def test_the_others_see_who_is_away_and_a_second_tab_keeps_a_player_here(open_tab):
    table = table_of_four()
    host = open_tab(table, 0)
    tabs = [open_tab(table, 2), open_tab(table, 2)]
    away = []
    for tab in tabs:
        tab.close()
        away.append("data-away" in host.catch_up().panels["seat_top"])
    assert away == [False, True]

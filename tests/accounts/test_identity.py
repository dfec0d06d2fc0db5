"""The page and the dialog that change a name."""

import pytest

from accounts.models import Player, User
from tests.support.tables import new_player, started_table, waiting_table


@pytest.mark.parametrize("name", ["أبو فهد", "مُحَمَّد", "سعد_99"])
def test_a_name_is_shown_unchanged_and_found_by_admin_search(client_for, name):
    guest, admin = client_for(), client_for()
    guest.post("/name/", {"name": name})
    assert f"<bdi>{name}</bdi>" in guest.get("/me/").text
    assert f"<bdi>{name}</bdi>" in guest.post("/play/", follow=True).text
    new_player("Someone else")
    admin.force_login(User.objects.create_superuser("admin"))
    found = admin.get("/admin/accounts/player/", {"q": name}).context["cl"].result_list
    assert [player.name for player in found] == [name]


@pytest.mark.parametrize("make_table", [waiting_table, started_table])
def test_a_new_name_reaches_open_tables_and_markup_stays_text(client_for, open_tab, make_table):
    table = make_table(people=(0, 1))
    host, opponent = client_for(table.host), open_tab(table, 1)
    host.post("/name/", {"name": '"><img src=x> {{ 1 }}', "avatar": "lion"})
    opponent.until(lambda: "&quot;&gt;&lt;img src=x&gt; {{ 1 }}" in opponent.messages[-1])
    pages = [host.get(address).text for address in ("/", "/name/", table.get_absolute_url())]
    assert "<img src=x" not in "".join(pages + opponent.messages)


@pytest.mark.parametrize("form", [{}, {"name": "a\0b"}, {"name": "a" * 25}, {"name": "Sara", "avatar": '"x'}])
def test_a_bad_form_changes_nothing_and_says_why(client_for, form):
    page = client_for(new_player("Before")).post("/name/", form)
    assert (page.status_code, 'role="alert"' in page.text) == (422, True)
    assert Player.objects.get().name == "Before"


def test_the_dialog_is_told_when_it_has_saved(client_for):
    answer = client_for(new_player(avatar="wolf")).post("/name/", {"name": "Sara"}, HTTP_HX_REQUEST="true")
    assert (answer.status_code, answer["HX-Trigger"]) == (204, "saved")
    assert Player.objects.values_list("name", "avatar").get() == ("Sara", "wolf")


def test_the_way_back_never_leaves_the_site(client_for):
    ways = ["/t/abc/", "https://other.example/", "//other.example", "/%5Cother.example", "home"]
    taken = [client_for().post(f"/name/?next={way}", {"name": "Sara"}).url for way in ways]
    assert taken == ["/t/abc/", "/", "/", "/", "/"]


def test_a_browser_whose_player_was_deleted_starts_afresh(client_for):
    guest = client_for(new_player())
    Player.objects.all().delete()
    assert guest.post("/play/", follow=True).status_code == 200
    assert Player.objects.count() == 1

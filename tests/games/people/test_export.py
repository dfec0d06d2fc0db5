import re

from accounts.limits import Limit
from games.people import export, views
from tests.support.accounts import EMAIL, register
from tests.support.tables import new_player, player_at, started_table

from .history import finished_match


def test_it_holds_the_account_and_each_finished_match_s_record(client_for):
    client = client_for(player := register(new_player('"أبو فهد"')))
    match = finished_match(player)
    finished_match(new_player())
    response = client.get("/me/data.json")
    data = response.json()
    assert response["Content-Disposition"] == 'attachment; filename="baloot-data-1.json"'
    assert data["player"]["name"] == '"أبو فهد"'
    assert data["account"]["emails"] == [{"email": EMAIL, "verified": False}]
    assert isinstance(data["rating"], int)
    assert [one["record"] for one in data["matches"]] == [client.get(f"/m/{match.slug}/record.json").json()]
    assert player.user.password not in response.text


def test_an_unfinished_match_gives_no_card_and_nobody_else_s_email(client_for):
    table = started_table(people=(0, 1))
    register(player_at(table, 1))
    response = client_for(table.host).get("/me/data.json")
    assert [(one["slug"], one["record"]) for one in response.json()["matches"]] == [(table.match.slug, None)]
    assert not re.search(r"\b[789TJQKA][SHDC]\b|@", response.text)


def test_a_long_history_comes_in_parts(client_for, monkeypatch):
    monkeypatch.setattr(export, "MATCHES_A_PART", 2)
    client = client_for(player := new_player())
    slugs = [finished_match(player).slug for _ in range(3)]
    parts = [client.get(link).json() for link in re.findall(r"/me/data.json[^\"]*", client.get("/me/").text)]
    assert [[one["slug"] for one in part["matches"]] for part in parts] == [slugs[:2], slugs[2:]]
    assert client.get("/me/data.json", {"part": 'x"\r\n'}).json()["part"] == 1


def test_downloads_are_limited(client_for, monkeypatch):
    monkeypatch.setattr(views, "DOWNLOADS", Limit("downloads", most=1, seconds=10**9))
    client = client_for(new_player())
    assert [client.get("/me/data.json").status_code for _ in range(2)] == [200, 429]

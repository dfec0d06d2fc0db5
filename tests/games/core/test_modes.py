"""What a mode decides holds everywhere."""

from games.play.modes import Casual
from tests.games.review.matches import conceded
from tests.support.tables import player_at, started_table


def test_cards_that_a_mode_hides_are_in_no_record_replay_review_or_export(client_for, monkeypatch):
    table = started_table(people=(0, 1))
    match = conceded(table)
    monkeypatch.setattr(Casual, "shows_cards_to", lambda mode, match, player: player == table.host_id)
    for player, status in ((table.host, 200), (player_at(table, 1), 404), (None, 404)):
        client, at = client_for(player), f"/m/{match.slug}/"
        assert {client.get(at + page).status_code for page in ("", "record.json", "frames/", "review/")} == {
            status
        }
        if player:
            assert bool(client.get("/me/data.json").json()["matches"][0]["record"]) == (status == 200)
    assert client_for().post(f"{at}again/").status_code == 404

import pytest
from allauth.account.models import EmailAddress
from django.contrib.sessions.models import Session

from accounts.models import Player, User
from games.stats.counting import count_finished
from games.tables import votes
from moderation.models import Act, Entry
from tests.support.accounts import PASSWORD, player_of, register, sign_in, sign_up
from tests.support.tables import new_player, player_at, started_table


@pytest.mark.parametrize(
    ("make", "form"), [(new_player, {}), (register, {"sure": "on"}), (register, {"password": "wrong"})]
)
def test_nothing_is_deleted_without_confirmation(client_for, make, form):
    client = client_for(player := make())
    assert client.get("/me/delete/", {"sure": "on", "password": PASSWORD}).status_code == 200
    assert client.post("/me/delete/", form).status_code == 422
    assert player_of(client) == player


def test_the_account_goes_from_every_device_and_its_email_is_free_again(client_for):
    player = register()
    here, there = client_for(player), client_for(player)
    assert "are deleted" in here.post("/me/delete/", {"password": PASSWORD}, follow=True).text
    assert (player_of(here), player_of(there)) == (None, None)
    assert not any(model.objects.exists() for model in (Player, User, EmailAddress))
    sign_up(there)
    assert player_of(there).user


def test_a_guest_who_hosts_leaves_the_table_to_the_others(client_for):
    table = started_table(people=(0, 1), moves="0 pass")
    client_for(table.host).post("/me/delete/", {"sure": "on"})
    table.refresh_from_db()
    assert table.host == player_at(table, 1) == Player.objects.get()
    assert table.seats.get(number=0).vacated
    assert table.match.finished_at is None


def test_other_people_s_matches_stay_whole_without_the_name(client_for):
    table = started_table(people=(0, 1), moves="0 pass, 1 pass")
    gone, other = table.host, player_at(table, 1)
    votes.vote(table.pk, gone.pk, votes.Vote.CONCEDE)
    count_finished()
    client, record = client_for(other), f"/m/{table.match.slug}/record.json"
    before = client.get(record).json()
    client_for(gone).post("/me/delete/", {"sure": "on"})
    assert client.get(record).json() == before
    assert [part.player for part in table.match.participants.all()] == [None, other]
    assert [move.player for move in table.match.moves.all()] == [None, other]
    profile = client.get(f"/p/{other.slug}/").text
    assert table.match.slug in profile
    assert gone.name not in profile


def test_no_device_s_session_and_no_line_of_the_audit_trail_keeps_the_email(client_for):
    player, here, there = register(), client_for(), client_for()
    sign_in(here)
    sign_in(there)
    Entry.note(player.user, Act.POST)
    here.post("/me/delete/", {"password": PASSWORD})
    assert not Session.objects.exists()
    assert Entry.objects.get().moderator == ""

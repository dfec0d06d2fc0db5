"""A player mutes, blocks and reports another."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.limits import Limit
from accounts.models import Ignore
from games.chat.models import Message
from games.tables import matches
from moderation import ignoring, reporting, views
from moderation.models import Report
from tests.support.tables import new_player, player_at, started_table, waiting_table

from .staff import card_of, page_of, report, said


@pytest.mark.parametrize(
    ("viewer", "where", "shown"),
    [(1, "seat/right", 2), (1, "seat/left", 0), (1, "chair/right", 1), (None, "seat/top", 2)],
)
def test_seats_turn_with_the_viewer_and_chairs_do_not(client_for, viewer, where, shown):
    table = waiting_table((0, 1, 2))
    client = client_for(viewer and player_at(table, viewer))
    assert client.get(f"/t/{table.slug}/card/{where}/").context["player"] == player_at(table, shown)


def test_there_is_no_card_for_an_empty_seat_and_no_form_on_one_s_own(client_for):
    table = waiting_table()
    client = client_for(table.host)
    assert client.get(f"/t/{table.slug}/card/seat/top/").status_code == 204
    assert client.get(f"/t/{table.slug}/card/seat/under/").status_code == 404
    for form in ({"stance": "block"}, {"offence": "chat"}):
        assert "<form" not in client.post(card_of(table.host), form).text
    assert not Ignore.objects.exists()
    assert not Report.objects.exists()


def test_a_mute_becomes_a_block_reaches_the_table_and_is_undone_from_the_account(client_for):
    table = waiting_table((0, 1))
    client, other, version = client_for(table.host), player_at(table, 1), table.version
    for stance, stored in (("mute", [False]), ("block", [True]), ("hear", []), ("block", [True])):
        assert client.post(card_of(other), {"stance": stance}).context["stance"] == stance
        assert [ignore.blocks for ignore in table.host.ignores.filter(other=other)] == stored
    table.refresh_from_db()
    assert table.version == version + 4
    assert "/me/safety/" in client.get("/me/").text
    assert "Sara" in client.get("/me/safety/").text
    assert "Sara" not in client.post("/me/safety/", {"undo": other.slug}, follow=True).text


def test_the_list_of_ignored_players_has_a_limit(client_for, monkeypatch):
    monkeypatch.setattr(ignoring, "MOST_IGNORED", 1)
    client, first = client_for(), new_player()
    client.post(card_of(first), {"stance": "mute"})
    assert "at most 1 players" in client.post(card_of(new_player()), {"stance": "mute"}).text
    assert client.post(card_of(first), {"stance": "block"}).context["stance"] == "block"


def test_a_report_keeps_the_chat_around_it_and_no_other_table_s(client_for, moderator, monkeypatch):
    monkeypatch.setattr(reporting, "LINES_BEFORE", 2)
    table, elsewhere = started_table((0, 1)), waiting_table()
    rude = player_at(table, 1)
    said(elsewhere, rude, "elsewhere")
    for player, text in ((rude, "insult"), (table.host, "one"), (table.host, "two"), (table.host, "three")):
        said(table, player, text)
    filed = report(client_for(table.host), rude, table)
    said(table, rude, phrase="luck")
    said(table, rude, "much later", said_at=timezone.now() + timedelta(hours=1))
    moderator.get(page_of(filed))
    Message.objects.all().delete()
    matches.close_table(table)
    lines = moderator.get(page_of(filed)).context["lines"]
    assert [str(line) for line, _speaker in lines] == ["insult", "two", "three", "Good luck"]


def test_a_report_from_a_profile_is_about_their_last_match_together(client_for):
    table = started_table((0, 1))
    rude, stranger = player_at(table, 1), new_player()
    said(table, rude, "insult")
    matches.close_table(table)
    client = client_for(table.host)
    assert f'data-person="{rude.slug}"' in client.get(f"/p/{rude.slug}/").text
    filed = report(client, rude)
    assert (filed.match, [line.text for line in filed.lines.all()]) == (table.match, ["insult"])
    filed = report(client_for(stranger), rude, offence="name")
    assert (filed.match, filed.lines.count()) == (None, 0)


@pytest.mark.parametrize(
    ("form", "reason"),
    [
        ({"note": "he shouted"}, "Choose a reason."),
        ({"offence": "other", "note": " "}, "Say in a few words"),
        ({"offence": "chat", "note": "x" * 501}, "at most 500"),
    ],
)
def test_a_bad_report_is_explained_and_keeps_what_was_typed(client_for, form, reason):
    page = client_for().post(card_of(new_player()), form).text
    assert reason in page
    assert f">{form['note']}</textarea>" in page
    assert not Report.objects.exists()


@pytest.mark.parametrize("limit", ["REPORTS", "REPORTS_FROM_ADDRESS"])
def test_reports_are_limited(client_for, monkeypatch, limit):
    monkeypatch.setattr(views, limit, Limit("few", most=1, seconds=10**9))
    client, rude = client_for(), new_player()
    assert report(client, rude, note=" a\x00\u202e\r\nb ").note == "a b"
    page = client.post(card_of(rude), {"offence": "chat", "note": "again"}).text
    assert "too often" in page
    assert ">again</textarea>" in page
    assert Report.objects.count() == 1

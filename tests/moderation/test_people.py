"""Signing in, downloading and deleting, for a player whom moderation knows."""

import pytest

from accounts.models import Ignore
from games.chat.models import Message
from moderation.models import Entry, Line, Report, Sanction
from tests.support.accounts import claim_guest, player_of, register
from tests.support.tables import player_at, waiting_table

from .staff import decide, list_of, page_of, report, said


@pytest.fixture
def quarrel(client_for, moderator):
    """Sara insulted the host, who blocked and reported her. She was muted, and reported him back."""
    table = waiting_table((0, 1))
    sara, host = player_at(table, 1), table.host
    said(table, sara, "An insult")
    said(table, host, "An answer")
    Ignore.objects.bulk_create(
        [Ignore(player=host, other=sara, blocks=True), Ignore(player=sara, other=host)]
    )
    decide(moderator, report(client_for(host), sara, table, note="His note"), "mute", words="Enough")
    report(client_for(sara), host, table, note="Her note")
    return sara, host


def test_an_account_answers_for_all_that_its_guest_did(client_for, quarrel):
    (sara, host), account = quarrel, register()
    Ignore.objects.bulk_create([Ignore(player=host, other=account), Ignore(player=account, other=sara)])
    claim_guest(client := client_for(sara))
    assert player_of(client) == account
    assert player_of(client).is_muted
    assert set(Ignore.objects.values_list("player", "other", "blocks")) == {
        (host.pk, account.pk, True),
        (account.pk, host.pk, False),
    }
    counts = [
        model.objects.filter(player=account).count() for model in (Message, Report, Line, Sanction, Entry)
    ]
    assert (counts, account.reports_filed.count()) == ([1, 1, 2, 1, 1], 1)


def test_the_download_holds_the_player_s_own_part_and_gives_no_reporter_away(client_for, quarrel):
    sara, host = quarrel
    response = client_for(sara).get("/me/data.json")
    data = response.json()
    assert data["ignores"] == [{"slug": host.slug, "name": host.name, "blocks": False}]
    assert [said["text"] for said in data["messages"] + data["messages_in_reports"]] == ["An insult"] * 2
    assert [(one["kind"], one["words"]) for one in data["sanctions"]] == [("mute", "Enough")]
    assert [one["note"] for one in data["reports_filed"]] == ["Her note"]
    assert data["reports_about"] == [{"name": "Sara", "offence": "chat", "outcome": "mute"}]
    assert not any(theirs in response.text for theirs in ("His note", "An answer", "@"))
    assert client_for(host).get("/me/data.json").json()["reports_about"] == []


def test_deleting_leaves_the_trail_and_the_reports_they_filed_but_not_their_name(
    client_for, moderator, quarrel
):
    sara, host = quarrel
    decide(moderator, sara, "ban")
    client_for(sara).post("/me/delete/", {"sure": "on"})
    left = Report.objects.get()
    assert (left.player, left.reporter, [line.text for line in left.lines.all()]) == (
        host,
        None,
        ["", "An answer"],
    )
    assert [model.objects.count() for model in (Sanction, Ignore, Message, Entry)] == [0, 0, 1, 2]
    for address in (page_of(left), list_of(Entry)):
        page = moderator.get(address).text
        assert ("A deleted player" in page, "Sara" in page) == (True, False)

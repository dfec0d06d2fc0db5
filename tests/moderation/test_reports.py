"""A moderator works through the queue."""

import pytest

from accounts.models import Word
from moderation.models import Entry, Report, Sanction
from tests.support.page import text_of
from tests.support.tables import new_player, player_at, started_table

from .staff import decide, list_of, listed, page_of, report, said


def test_the_page_shows_the_chat_the_match_and_the_past(client_for, moderator):
    table = started_table((0, 1))
    rude, client = player_at(table, 1), client_for(table.host)
    decide(moderator, report(client, rude, offence="cheating"), "warn", words="First warning")
    said(table, rude, "insult")
    filed = report(client, rude, table, note="Again!")
    rude.rename("Innocent")
    page = moderator.get(page_of(filed)).text
    for fact in (
        "Again!",
        "insult",
        "First warning",
        "Cheating",
        "Name at the time: Sara",
        "Reports filed: 2",
    ):
        assert fact in text_of(page)
    assert page_of(table.match) in page


def test_the_queue_is_oldest_first_and_a_dismissal_touches_nobody(client_for, moderator):
    first, second = (report(client_for(), new_player()) for _ in range(2))
    assert listed(moderator, Report) == [first, second]
    assert decide(moderator, first, "dismiss").url == list_of(Report)
    assert (listed(moderator, Report), listed(moderator, Report, show="closed")) == ([second], [first])
    assert not Sanction.objects.exists()
    assert list(Entry.objects.values_list("act", "report")) == [("dismiss", first.pk)]


def test_a_report_is_decided_once(client_for, moderator, superuser):
    filed = report(client_for(), new_player())
    decide(moderator, filed, "warn")
    assert "already closed" in superuser.get(decide(superuser, filed, "ban").url).text
    assert [sanction.kind for sanction in Sanction.objects.all()] == ["warn"]


def test_one_decision_can_close_the_reports_that_were_waiting_beside_it(client_for, moderator):
    rude = new_player()
    unrelated, first, second = (report(client_for(), player) for player in (new_player(), rude, rude))
    up_to = moderator.get(page_of(first)).context["others"]["last"]
    unseen = report(client_for(), rude)
    decide(moderator, first, "mute", others_up_to=up_to)
    assert listed(moderator, Report) == [unrelated, unseen]
    assert (Sanction.objects.count(), second.entries.get().act) == (1, "mute")


@pytest.mark.parametrize(
    ("act", "form", "reason"),
    [
        ("", {}, "Choose what to do."),
        ("ban", {"length": ""}, "Choose for how long."),
        ("ban", {"offence": ""}, "Choose a reason."),
        ("warn", {"offence": "other"}, "Say in a few words"),
        ("warn", {"words": "x" * 301}, "at most 300"),
        ("rename", {"name": "fool"}, "not allowed here"),
    ],
)
def test_a_bad_decision_is_explained_and_changes_nothing(client_for, moderator, act, form, reason):
    Word.objects.create(text="fool")
    filed = report(client_for(), new_player())
    assert reason in decide(moderator, filed, act, **form).text
    assert listed(moderator, Report) == [filed]
    assert not Sanction.objects.exists()

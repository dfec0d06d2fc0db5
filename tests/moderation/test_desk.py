"""The first page, searches, notices and the word list."""

from datetime import timedelta
from unittest import mock

import pytest
from django.utils import timezone

from accounts.models import Player, Word
from games.lobby import queue
from games.lobby.models import Ticket
from games.models import Match, Table
from moderation.models import Notice
from tests.support.tables import new_player, player_at, started_table, waiting_table

from .staff import list_of, listed, page_of, report


def test_the_first_page_counts_each_person_once_and_only_what_is_live(client_for, moderator):
    live, deserted = started_table((0, 1, 2)), started_table()
    live.seats.filter(number=2).update(covered=True)
    for player in (live.host, new_player()):
        queue.enter(player, "classic", with_partner=False)
    report(client_for(), live.host)
    now = timezone.now()
    Ticket.objects.update(seen_at=now + timedelta(hours=1))  # however slowly this test runs
    Table.objects.update(active_at=now + timedelta(hours=1))
    Match.objects.update(started_at=now + timedelta(hours=1))
    Table.objects.filter(pk=deserted.pk).update(active_at=now - timedelta(minutes=2))
    Match.objects.filter(pk=deserted.match_id).update(started_at=now - timedelta(days=1))
    assert moderator.get("/admin/").context["figures"] == {
        "online": 3,
        "tables": 1,
        "matches": 1,
        "reports": 1,
    }
    assert (listed(moderator, Table), listed(moderator, Table, show="all")) == ([live], [deserted, live])
    assert listed(moderator, Match, show="today") == [live.match]


@pytest.mark.parametrize(
    ("name", "typed"),
    [("مُحَمَّد", "محمد"), ("أبو فهد", "\u200fابو  فهـد"), ("Sara (1)", "sara ("), ("a\\b+", "a\\b+")],
)
def test_a_player_is_found_however_the_name_is_typed_or_by_a_link(moderator, name, typed):
    player = new_player(name)
    assert listed(moderator, Player, q=typed) == [player]
    assert listed(moderator, Player, q=f"https://baloot.example/p/{player.slug}/") == [player]


def test_a_match_and_its_table_are_found_by_name_code_or_link(moderator):
    table, _other = started_table((0, 1)), started_table()
    arabic_code = table.code.translate(str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩"))
    for typed in (player_at(table, 1).name, arabic_code, table.get_absolute_url()):
        assert listed(moderator, Match, q=typed) == [table.match]
        assert listed(moderator, Table, q=typed, show="all") == [table]
    assert listed(moderator, Match, q=table.match.slug) == [table.match]


def test_a_long_list_comes_in_pages(moderator):
    Word.objects.bulk_create(Word(text=f"word {n:02}") for n in range(31))
    assert 'href="?q=word&amp;p=2"' in moderator.get(list_of(Word), {"q": "word"}).text
    assert [word.text for word in listed(moderator, Word, p=2)] == ["word 30"]


def test_a_notice_reaches_open_tables_and_pages_in_each_language_until_it_ends(
    client_for, moderator, open_tab, django_assert_num_queries
):
    table, visitor = waiting_table(), client_for()
    tabs = [open_tab(table, 0, "ar"), open_tab(table, None)]
    visitor.get("/how-to-play/")
    assert "at least one language" in moderator.post(list_of(Notice, "add"), {"length": "1"}).text
    moderator.post(list_of(Notice, "add"), {"arabic": "صيانة", "english": "Back soon", "length": "1"})
    for tab, text in zip(tabs, ("صيانة", "Back soon"), strict=True):
        tab.until(lambda tab=tab: tab.topics["notice"])
        assert tab.topics["notice"] == [{"text": text}]
    with django_assert_num_queries(0):
        assert "Back soon" in visitor.get("/how-to-play/").text
    with mock.patch.object(timezone, "now", return_value=timezone.now() + timedelta(minutes=61)):
        assert "Back soon" not in visitor.get("/").text

    moderator.post(list_of(Notice, "add"), {"arabic": "عدنا", "length": "24"})
    assert "عدنا" in visitor.get("/").text
    moderator.post(page_of(Notice.objects.latest("pk")))
    assert "site-notice" not in visitor.get("/").text


def test_a_pasted_list_of_words_applies_at_once(client_for, moderator):
    Word.objects.create(text="fool")
    assert "up to 60 letters" in moderator.post(list_of(Word, "add"), {"words": "x" * 61}).text
    moderator.post(list_of(Word, "add"), {"words": "fool\r\n أحمق، two  words,,", "anywhere": "on"})
    assert dict(Word.objects.values_list("text", "anywhere")) == {
        "fool": False,
        "أحمق": True,
        "two words": True,
    }
    assert "not allowed here" in client_for().post("/name/", {"name": "احمق"}).text


@pytest.mark.parametrize(
    "query", ["q=%00", "q=" + "(" * 5000, "p=99&e=1", "p=x", "show=x", "o=9.x"], ids=range(6)
)
def test_an_odd_address_still_gives_a_list(moderator, query):
    Player.objects.bulk_create(Player(name="Guest") for _ in range(31))
    assert moderator.get(f"{list_of(Player)}?{query}", follow=True).status_code == 200

import uuid
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Ignore, Player, Word
from games.chat import saying
from games.chat.jobs import forget_messages
from games.chat.models import Message
from games.chat.topics import ChatTopic
from games.people.receivers import show_new_identity
from games.tables import seating
from tests.games.positions import table_of_four
from tests.support.page import text_of
from tests.support.tables import new_player, player_at, started_table, waiting_table


@pytest.fixture(autouse=True)
def new_limits(settings):
    settings.CACHES = {"default": settings.CACHES["default"] | {"KEY_PREFIX": uuid.uuid4().hex}}


@pytest.fixture
def chatter(open_tab):
    def chatter(*where):
        tab = open_tab(*where)
        [tab.welcome] = tab.tell("chat")
        return tab

    return chatter


def lines(tab):
    return [(text_of(heard["line"]), heard["place"]) for heard in tab.heard("chat") if "line" in heard]


def refusal(tab, **words):
    return tab.tell("chat", **words)[0].get("declined", "")


def test_all_four_read_a_text_at_the_speakers_seat_and_a_phrase_in_their_own_language(chatter):
    table = table_of_four()
    tabs = [chatter(table, 0, "ar"), *(chatter(table, seat) for seat in (1, 2, 3))]
    tabs[1].tell("chat", text="  hello \n هلا\u202e ")
    tabs[1].tell("chat", phrase="bravo")
    assert lines(tabs[0]) == [("Sara hello هلا", "right"), ("Sara كفو", "right")]
    assert lines(tabs[2]) == [("Sara hello هلا", "left"), ("Sara Well played", "left")]
    assert lines(tabs[3]) == [("Sara hello هلا", "top"), ("Sara Well played", "top")]
    assert {message.match_id for message in Message.objects.all()} == {table.match_id}


def test_markup_stays_text(chatter):
    table = waiting_table((0, 1))
    Player.objects.filter(seats__number=1).update(name="<i>x</i>")
    host, guest = chatter(table, 0), chatter(table, 1)
    guest.tell("chat", text="<img src=x>")
    sent = host.heard("chat")[0]["line"] + host.welcome["people"]
    assert "&lt;img src=x&gt;" in sent
    assert "<img" not in sent
    assert "<i>" not in sent


def test_a_spectator_neither_speaks_nor_reads_and_other_tables_hear_nothing(chatter):
    table = table_of_four()
    player, spectator, elsewhere = (
        chatter(table, 0),
        chatter(table, new_player()),
        chatter(table_of_four(), 0),
    )
    assert spectator.welcome == {"open": False}
    assert "not seated" in refusal(spectator, text="play the Ace")
    assert "not seated" in refusal(chatter(table, None), phrase="bravo")
    assert not lines(player)
    player.tell("chat", text="hello")
    assert not lines(spectator) + lines(elsewhere)


def test_alone_against_bots_there_is_no_chat(chatter):
    assert chatter(started_table(), 0).welcome == {"open": False}


def test_a_reload_brings_back_what_was_said_but_a_newcomer_reads_nothing_earlier(chatter):
    table = waiting_table((0, 1))
    chatter(table, 1).tell("chat", text="before")
    seating.sit(table.pk, new_player().pk, 2)
    assert "before" in chatter(table, 0).welcome["log"]
    assert chatter(table, 2).welcome["log"] == ""


def test_whoever_ignores_a_player_gets_none_of_their_talk_old_or_new(chatter):
    table = table_of_four()
    speaker, other, offended = (chatter(table, seat) for seat in (0, 1, 2))
    speaker.tell("chat", text="old")
    assert lines(offended)
    Ignore.objects.create(player=player_at(table, 2), other=player_at(table, 0))
    show_new_identity(player_at(table, 2))
    offended.until(lambda: offended.topics["chat"])
    assert offended.heard("chat")[-1]["log"] == ""
    speaker.tell("chat", phrase="laugh")
    assert (len(lines(other)), lines(offended)) == (2, [])


def test_a_moderators_mute_covers_text_and_phrases_until_it_ends(chatter):
    tab = chatter(table_of_four(), 0)
    Player.objects.update(muted_until=timezone.now() + timedelta(hours=1))
    assert "muted" in refusal(tab, text="hello")
    assert "muted" in refusal(tab, phrase="salam")
    Player.objects.update(muted_until=timezone.now())
    assert not refusal(tab, text="hello")


def test_bad_words_and_shapes_are_refused_with_a_reason_and_nothing_is_kept(chatter):
    tab = chatter(table_of_four(), 0)
    Word.objects.create(text="أحمق")
    for words, reason in [
        ({"text": "يا اَحـمق"}, "not allowed"),
        ({"text": "x" * 201}, "at most 200"),
        ({"text": "x" * 3000}, "too long"),
        ({"text": " \0\u200d "}, "Type something"),
        ({"text": "a" + "\u0301" * 9}, "four marks"),
        ({"text": "\ud800"}, "did not understand"),
        ({"text": 7}, "did not understand"),
        ({"phrase": ["salam"]}, "did not understand"),
        ({"phrase": "lead spades"}, "did not understand"),
    ]:
        assert reason in refusal(tab, **words)
    assert not Message.objects.exists()
    assert not refusal(tab, text="x" * 200)


def test_the_rate_is_a_players_over_all_tabs_and_never_costs_a_move(chatter, monkeypatch):
    monkeypatch.setattr(saying, "SAYING", saying.Limit("chat", most=3, seconds=10**9))
    monkeypatch.setattr(ChatTopic, "a_second", 0)
    table = table_of_four()
    first, second = chatter(table, 0), chatter(table, 0)
    assert [refusal(first, text="hi") for _ in range(3)] == [""] * 3
    second.heard("chat")
    reasons = [refusal(second, text="hi") for _ in range(ChatTopic.burst)]
    assert "a lot of messages" in reasons[0]
    assert "Too many taps" in reasons[-1]
    assert second.play("pass") == ""


def test_chat_is_kept_for_a_week(db):
    table = table_of_four()
    for days in (6, 8):
        said_at = timezone.now() - timedelta(days=days)
        Message.objects.create(table=table, player=table.host, text=str(days), said_at=said_at)
    forget_messages.run()
    assert [message.text for message in Message.objects.all()] == ["6"]

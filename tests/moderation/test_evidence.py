"""What goes with a report, and what a moderator can read and change afterwards."""

import json

from games.chat.saying import say
from games.groups.models import Group
from games.models import Table
from games.people.leaving import erase
from games.tables import matches, seating
from moderation.models import Entry, Sanction
from moderation.sanctioning import lift
from tests.support.tables import make_majlis, new_player, player_at, rematch, started_table, waiting_table

from .staff import card_of, decide, list_of, new_superuser, page_of, report, said


def test_someone_who_has_left_is_reached_from_their_message_and_from_the_match(client_for, open_tab):
    table = started_table((0, 1, 2), moves="0 pass")
    rude = player_at(table, 1)
    said(table, rude, "rude words")
    seating.leave(table.pk, rude.pk)
    assert f'data-person="{rude.slug}"' in open_tab(table, 0).tell("chat")[0]["log"]
    matches.concede(table.match, 0)
    replay = f"/m/{table.match.slug}/"
    assert f'data-person="{rude.slug}"' in client_for(table.host).get(replay).text
    assert "data-person" not in client_for(new_player()).get(replay).text


def test_a_reporter_sees_and_chooses_the_chat_that_goes_with_it(client_for):
    old = started_table((0, 1))
    me, rude, client = old.host, player_at(old, 1), client_for(old.host)
    said(old, rude, "first evening")
    matches.concede(old.match, 0)
    new = waiting_table()
    for seat, player in ((1, me), (2, rude)):
        seating.sit(new.pk, player.pk, seat)
    matches.start(new.pk, new.host_id)
    said(Table.objects.get(pk=new.pk), rude, "second evening")
    card = client.get(card_of(rude)).text
    assert card.index("second evening") < card.index("first evening")
    assert [line.text for line in report(client, rude).lines.all()] == ["second evening"]
    assert [line.text for line in report(client, rude, about=old.match.slug).lines.all()] == ["first evening"]


def test_the_card_shows_no_chat_to_someone_who_could_not_read_it(client_for):
    table = started_table((0, 1))
    said(table, speaker := player_at(table, 1), "for the table")
    matches.concede(table.match, 0)
    slug = table.match.slug
    rematch(table)
    for client in (client_for(), client_for(new_player())):
        for address in (card_of(speaker, table), f"{card_of(speaker)}&match={slug}"):
            assert "for the table" not in client.get(address).text


def test_nor_what_was_said_after_they_left(client_for):
    table = started_table((0, 1))
    leaver = player_at(table, 1)
    matches.concede(table.match, 0)
    seating.leave(table.pk, leaver.pk)
    say(table.pk, table.host_id, None, "glad he has gone")
    assert "glad he" not in client_for(leaver).get(card_of(table.host)).text


def test_a_deleted_player_s_words_go_and_leave_a_mark(client_for, moderator):
    table = started_table((0, 1))
    other = player_at(table, 1)
    said(table, other, "you started it"), said(table, table.host, "no, you did")
    filed = report(client_for(other), table.host, table)
    erase(other)
    page = moderator.get(page_of(filed)).text
    assert ("you started it" in page, "no, you did" in page, page.count("data-gap")) == (False, True, 1)


def test_an_export_gives_no_sign_of_a_report_about_someone_else(client_for, moderator):
    table = started_table((0, 1, 2))
    bystander = client_for(player_at(table, 2))
    said(table, player_at(table, 2), "calm down")

    def export():
        return json.loads(bystander.get("/me/data.json").text) | {"exported_at": None}

    before = export()
    decide(moderator, report(client_for(table.host), player_at(table, 1), table), "dismiss")
    assert export() == before


def test_a_moderator_renames_a_majlis_and_the_trail_links_to_it(moderator):
    group = make_majlis(waiting_table(), "An insult")
    assert "An insult" in moderator.get(list_of(Group), {"q": "insult"}).text
    moderator.post(page_of(group), {"name": "Thursdays"})
    assert Group.objects.get().name == "Thursdays"
    assert f'href="{page_of(group)}"><bdi>Thursdays' in moderator.get(list_of(Entry)).text


def test_a_closed_table_is_in_the_trail_by_its_players_names(moderator):
    table = started_table((0, 1))
    moderator.post(page_of(table))
    trail = moderator.get(list_of(Entry)).text
    assert (page_of(table.match) in trail, "Sara" in trail, table.slug in trail) == (True, True, False)


def test_a_player_is_told_that_a_sanction_is_lifted(client_for, moderator):
    client = client_for(player := new_player())
    decide(moderator, player, "mute")
    sanction = Sanction.objects.get()
    client.post(f"/me/safety/read/{sanction.pk}/")
    lift(new_superuser().user, sanction)
    assert "has lifted this" in client.get("/").text
    client.post(f"/me/safety/read/{sanction.pk}/")
    assert "has lifted this" not in client.get("/").text

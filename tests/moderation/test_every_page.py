"""Crawls the whole admin as a superuser."""

import re
from html import unescape
from urllib.parse import urljoin

import pytest
from django.contrib.admin import site

from accounts.models import Player, Word
from games.cups.models import Cup
from games.models import Hand, Job, Match, NextSecret, Shuffle, Table
from moderation.models import Notice
from tests.support.page import cards_in
from tests.support.tables import make_majlis, player_at, started_table

from .staff import MARKUP, decide, list_of, page_of, report, said


@pytest.fixture
def table(client_for, superuser):
    """A hand in play, and a row of every kind, with markup wherever people can type."""
    table = started_table((0, 1))
    NextSecret.objects.get_or_create(table=table)
    Shuffle.objects.get_or_create(match=table.match, first_hand=1, defaults={"contributions": []})
    rude = player_at(table, 1)
    Player.objects.update(name=MARKUP)
    said(table, rude, MARKUP)
    first, _second = (report(client_for(table.host), rude, table, note=MARKUP) for _ in range(2))
    decide(superuser, first, "rename", name=MARKUP, words=MARKUP)
    superuser.post(list_of(Notice, "add"), {"arabic": MARKUP, "english": MARKUP, "length": "1"})
    superuser.post(list_of(Word, "add"), {"words": MARKUP})
    Job.objects.create(name=MARKUP, arguments="[]", error=MARKUP)
    return table


def crawl(client):
    """Every page that a link leads to, and every view of every row."""
    waiting = {"/admin/", "/admin/games/", *(list_of(model, "add") for model in site._registry)}
    for model in site._registry:
        row = model.objects.latest("pk")
        waiting |= {page_of(row, view) for view in ("change", "delete", "history")}
    pages = {}
    while waiting:
        address = waiting.pop()
        response = client.get(address)
        assert response.status_code in (200, 302, 403), address
        pages[address] = response.text
        links = {
            urljoin(address, unescape(link)) for link in re.findall(r'<a [^>]*href="(.*?)"', response.text)
        }
        waiting |= {link for link in links if link.startswith("/admin/")} - pages.keys()
    return pages


def secrets_of(table):
    """The deck in play, the seed that it came from, and the next match's."""
    seeds = [table.match.shuffles.get().secret, NextSecret.objects.get(table=table).secret]
    return [secret[:14] for secret in (table.match.hands.get().deck, *seeds)]


def test_no_page_holds_a_secret_or_live_markup_or_anything_that_the_policy_forbids(superuser, table):
    make_majlis(table, MARKUP)
    Cup.objects.create(name=MARKUP, rules=table.rules, organiser=table.host).pairs.create(name=MARKUP)
    pages, secrets = crawl(superuser), secrets_of(table)
    assert {page_of(table), page_of(table.match)} <= pages.keys()
    assert sum("&lt;img src=x" in page for page in pages.values()) > 20
    for address, page in pages.items():
        assert [secret for secret in secrets if secret in page] == [], address
        assert not cards_in(page), address
        assert "record.json" not in page, address
        assert not re.search(r"<img src=x|<style|\sstyle=|<script(?![^>]* src=)", page), address


def test_no_filter_search_or_lookup_can_probe_a_deck(superuser, table):
    deck = table.match.hands.get().deck
    for model, path in ((Match, "hands__deck"), (Table, "match__hands__deck"), (Match, "shuffles__secret")):
        for guess in (deck[:2], "no"):
            assert superuser.get(list_of(model), {f"{path}__startswith": guess}).status_code == 400
    for model in site._registry:
        for secret in secrets_of(table):
            found = superuser.get(list_of(model), {"q": secret}).context["cl"]
            assert not found.search_fields or found.result_count == 0
    assert not any(map(site.is_registered, (Hand, NextSecret, Shuffle)))
    for address in ("games/hand/", "autocomplete/?app_label=games&model_name=move&field_name=hand", "r/1/1/"):
        assert superuser.get(f"/admin/{address}").status_code == 404

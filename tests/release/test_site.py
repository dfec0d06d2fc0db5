"""The addresses, page hooks, settings, metrics and management commands in the release's docs."""

import json
import re
from contextlib import ExitStack
from urllib.parse import parse_qs, urlsplit

import pytest
import redis

from tests.support.mail import Inbox
from tests.support.server import Server
from tests.support.services import Redis
from tests.support.visitor import Visitor

from .host import BALOOT, EMBEDDED, ROOT, installed, run
from .players import PASSWORD, export, open_tabs, play_to_the_end, shuffle

PAGES = "/ /healthz /lobby/ /leaderboard/ /fair/ /accounts/login/ /accounts/signup/ /admin/login/"
OWN_PAGES = "/me/ /me/safety/ /me/data.json /me/data.json?part=1"
METRICS = """
    baloot_tables baloot_sockets baloot_busy_ratio baloot_move_seconds_bucket baloot_bot_seconds_bucket
    baloot_not_saved_total baloot_turned_away_total process_cpu_seconds_total
"""


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A site on a home network."""
    settings = {
        "BALOOT_DATA_DIR": tmp_path_factory.mktemp("home"),
        "BALOOT_PACE": 0,
        "BALOOT_STUN": "stun:baloot.example:3478",
    }
    with Server([*BALOOT, "--host", "127.0.0.1"], ROOT, **EMBEDDED, **settings) as server:
        yield server
        assert not server.errors, server.log


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    """A site behind a proxy, with every other setting."""
    with ExitStack() as closing:
        inbox, news = closing.enter_context(Inbox()), closing.enter_context(installed(Redis))
        server = Server(
            BALOOT,
            ROOT,
            BALOOT_DATA_DIR=tmp_path_factory.mktemp("public"),
            DATABASE_URL="",
            REDIS_URL=f"{news.url}/0",
            BALOOT_URL="https://baloot.example",
            EMAIL_URL=inbox.url,
            EMAIL_FROM="Baloot <hello@baloot.example>",
            GOOGLE_CLIENT_ID="our-client",
            GOOGLE_CLIENT_SECRET="our-secret",
            BALOOT_TURN="turn:baloot.example:3478,turn:baloot.example:3478?transport=tcp",
            BALOOT_TURN_SECRET="ab" * 32,
            BALOOT_MAX_TABLES=1,
            BALOOT_METRICS_TOKEN="our-token",
            BALOOT_LOG="json",
        )
        server.inbox = inbox
        yield closing.enter_context(server)


def through_the_proxy(server, **headers):
    usual = {"Host": "baloot.example", "Origin": "https://baloot.example", "X-Forwarded-Proto": "https"}
    return Visitor(server, "en", **usual | headers)


def hooked(html, action):
    """The attributes of each control that has the hook."""
    tags = re.findall(rf'<[^<>]*data-action="{action}"[^<>]*>', html)
    return [dict(re.findall(r'([\w-]+)="(.*?)"', tag)) for tag in tags]


def field_of(button):
    return {button["name"]: button["value"]}


def tap_on_the_home_page(visitor, action):
    (button,) = hooked(visitor.get("/").text, action)
    return visitor.post("/play/", **field_of(button)).headers["Location"]


def join_voice(tab):
    """Returns all that the page was told."""
    return json.dumps(tab.tell("voice", do="join", mic=True))


@pytest.mark.parametrize("language", ["ar", "en"])
def test_each_page_opens(home, language):
    visitor = Visitor(home, language)
    assert [path for path in PAGES.split() if visitor.get(path).status != 200] == []
    visitor.new_table("friends")
    own = [*OWN_PAGES.split(), f"/p/{export(visitor)['player']['slug']}/"]
    assert [path for path in own if visitor.get(path).status != 200] == []
    assert visitor.post("/lesson/").headers["Location"].startswith("/t/")
    assert visitor.get("/admin/").headers["Location"].startswith("/admin/login/")


def test_the_hooks_lead_from_the_home_page_to_the_record_of_a_match_against_the_bots(home, closing):
    visitor = Visitor(home)
    table = tap_on_the_home_page(visitor, "play-bots")
    assert re.fullmatch(r"/t/\w+/", table)
    tabs = open_tabs([visitor], table, closing)
    play_to_the_end(tabs)
    page = visitor.get(table).text
    (link,) = hooked(page, "record")
    assert re.fullmatch(r"/m/\w+/record\.json", link["href"])
    result = json.loads(run(*BALOOT, "replay", "-", "--json", stdin=Visitor(home).get(link["href"]).text))
    assert re.findall(r'data-winner="(\w+)"', page) == [["us", "them"][result["winner"]]]


def test_the_hooks_seat_a_friend_offer_voice_and_start(home, closing):
    host, friend = Visitor(home), Visitor(home)
    table = tap_on_the_home_page(host, "play-friends")
    seats = hooked(friend.get(table).text, "sit")
    assert len(seats) == 3
    friend.post(f"{table}sit/", **field_of(seats[0]))
    tabs = open_tabs([host, friend], table, closing)
    assert hooked(friend.get(table).text, "voice")
    assert "stun:baloot.example:3478" in join_voice(tabs[1])
    (start,) = hooked(host.get(table).text, "start")
    assert tabs[0].send(field_of(start)) == ""
    shuffle(tabs)
    assert tabs[1].phase in ("calls", "play")


def test_the_data_folder_and_the_management_commands(home, tmp_path):
    folder = home.environment["BALOOT_DATA_DIR"]

    def manage(*args, **settings):
        return run(*BALOOT, "manage", *args, BALOOT_DATA_DIR=folder, **settings)

    admin = ["--noinput", "--username=admin", "--email=admin@example.com"]
    manage("createsuperuser", *admin, DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    visitor = Visitor(home)
    visitor.post("/admin/login/", username="admin", password=PASSWORD)
    assert visitor.get("/admin/").status == 200
    manage("rebuild_stats")
    manage("backup", tmp_path / "baloot.zip")
    assert (tmp_path / "baloot.zip").stat().st_size
    assert "not empty" in manage("restore", tmp_path / "baloot.zip", status=1)


def test_the_public_address_decides_hosts_cookies_and_letters(public):
    assert through_the_proxy(public, Host="other.example").get("/").status == 400
    visitor = through_the_proxy(public)
    visitor.post("/accounts/signup/", email="noura@example.com", password1=PASSWORD)
    assert visitor.cookies["sessionid"]["secure"]
    (letter,) = public.inbox
    assert letter["From"] == "Baloot <hello@baloot.example>"
    assert "https://baloot.example/accounts/" in letter.get_body(["plain"]).get_content()


def test_google_is_given_the_same_way_back(public):
    asked = parse_qs(
        urlsplit(through_the_proxy(public).post("/accounts/google/login/").headers["Location"]).query
    )
    assert asked["client_id"] == ["our-client"]
    assert asked["redirect_uri"] == ["https://baloot.example/accounts/google/login/callback/"]


def test_the_relay_redis_the_limit_on_tables_and_the_metrics(public, closing):
    host = through_the_proxy(public)
    table = host.new_table("friends")
    assert f"https://baloot.example{table}" in host.get(table).text
    (tab,) = open_tabs([host], table, closing)
    assert "turn:baloot.example:3478?transport=tcp" in join_voice(tab)
    with redis.Redis.from_url(public.environment["REDIS_URL"]) as news:
        assert news.pubsub_channels()
    assert through_the_proxy(public).post("/play/", **{"with": "bots"}).status == 503

    assert host.get("/metrics").status == 404
    text = Visitor(public, Authorization="Bearer our-token").get("/metrics").text
    figures = dict(re.findall(r"^(\w+)\S* (.*)$", text, re.M))
    assert [name for name in METRICS.split() if name not in figures] == []
    assert [figures[f"baloot_{name}"] for name in ("tables", "sockets", "turned_away_total")] == ["1.0"] * 3


def test_a_log_line_is_json(public):
    through_the_proxy(public).request("POST", "/play/")  # with no CSRF token, which is worth a warning
    assert set(json.loads(public.log.splitlines()[-1])) >= {"time", "level", "logger", "process", "message"}


@pytest.mark.parametrize("setting", ["BALOOT_URL", "BALOOT_PACE", "DATABASE_URL", "REDIS_URL"])
def test_a_bad_value_stops_the_start_and_is_named(setting, tmp_path):
    assert setting in run(*BALOOT, "--port", "0", BALOOT_DATA_DIR=tmp_path, status=2, **{setting: "wrong"})

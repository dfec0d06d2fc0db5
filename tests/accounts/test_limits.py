from dataclasses import replace
from types import SimpleNamespace

import pytest

from accounts import guests, limits
from accounts import views as account_views
from accounts.limits import Limit, TooOften, client_address
from games.play import joining
from games.play import views as table_views
from games.tables import opening
from tests.support.tables import new_player, waiting_table


@pytest.fixture(autouse=True)
def clock(client_for, monkeypatch):
    """It stands still, so that no test straddles two of a limit's periods."""
    clock = SimpleNamespace(time=lambda: 0)
    monkeypatch.setattr(limits, "time", clock)
    return clock


def test_a_limit_is_for_one_asker_and_one_period(clock):
    limit = Limit("taps", most=1, seconds=60)
    limit.check("Sara")
    limit.spend("Sara")
    for attempt in (limit.check, limit.spend):
        with pytest.raises(TooOften):
            attempt("Sara")
    limit.spend("Saad")
    clock.time = lambda: 60
    limit.spend("Sara")


@pytest.mark.parametrize(
    ("module", "limit", "ask"),
    [
        (opening, "NEW_TABLES", lambda client, table: client.post("/play/")),
        (
            table_views,
            "SEAT_CHANGES",
            lambda client, table: client.post(f"/t/{table.slug}/sit/", {"seat": 1}),
        ),
        (joining, "WRONG_CODES", lambda client, table: client.get("/join/?code=000000")),
        (account_views, "RENAMES", lambda client, table: client.post("/name/", {"name": "Sara"})),
        (guests, "NEW_GUESTS", lambda client, table: client.logout() or client.post("/play/")),
    ],
    ids=["tables", "seats", "codes", "names", "guests"],
)
def test_too_many_tries_get_a_page_that_says_so(client_for, monkeypatch, module, limit, ask):
    monkeypatch.setattr(module, limit, replace(getattr(module, limit), most=2))
    client, table = client_for(new_player()), waiting_table()
    answers = [ask(client, table) for _ in range(3)]
    assert [answer.status_code == 429 for answer in answers] == [False, False, True]
    assert "Too many tries" in answers[-1].text


def test_right_codes_are_free_but_a_sweep_cannot_tell_one(client_for, monkeypatch):
    monkeypatch.setattr(joining, "WRONG_CODES", replace(joining.WRONG_CODES, most=1))
    right = waiting_table().code
    answers = [client_for().get("/join/", {"code": code}) for code in (right, right, "000000", right)]
    assert [answer.status_code for answer in answers] == [302, 302, 404, 429]


@pytest.mark.parametrize(
    ("peer", "address"),
    [
        ("2001:db8:1:2:a::7", "2001:db8:1:2::"),
        ("::ffff:192.0.2.7", "192.0.2.7"),
        ("192.0.2.7", "192.0.2.7"),
    ],
)
def test_an_ipv6_network_counts_as_one_address(rf, peer, address):
    assert client_address(rf.get("/", REMOTE_ADDR=peer)) == address

"""What people come to play: a quick match, free play among friends, the daily deal, or a cup."""

import asyncio
import json
import re
from collections.abc import Awaitable, Callable, Iterator
from datetime import timedelta
from functools import partial
from random import Random

from django.db import transaction
from django.utils import timezone
from websockets.asyncio.client import ClientConnection

from accounts.models import Player, User
from accounts.slugs import new_slug
from engine.rules import HOUSE_OPTIONS, PRESETS, SEATS
from games.daily.drawing import DEALS
from games.lobby.modes import Quick
from games.tables.locking import locked_table
from games.tables.matches import begin_match
from games.tables.opening import open_table
from tests.support.tables import CAST, session_key

from .phones import Network, Phone, Stuck, next_message
from .seats import Seat, Temper

Occasion = Callable[[], Awaitable[object]]

#: Of the matches. The rest are quick matches, and each deal of the daily four is a match.
CUPS, DAILY, FREE_PLAY = 0.2, 0.3, 0.2
_RAISES = dict.fromkeys(["double", "triple", "four", "gahwa"], 30)
#: Most tables double, which makes a match short: many matches begin and end for the moves that they cost.
TEMPERS = [
    Temper("classic", {"pass": 2}, moves=310),
    Temper("majlis", {"pass": 12}, moves=350),
    *[Temper("majlis", {"pass": 6, "hokm": 8, **_RAISES}, moves=150)] * 8,
]
CROWD = Temper("majlis", {"pass": 4}, moves=40, straying=0.1)  # so that many ask the experts for one reply
#: The fewest matches that it takes, its pairs, and what else the organiser chooses.
CUP_SHAPES = [
    (1, 2, {}),
    (3, 3, {"final_best_of": 3}),
    (4, 4, {"third_place": "on"}),
    (4, 5, {}),
    (7, 8, {}),
    (9, 6, {"pool_size": 3}),
]


@transaction.atomic
def plan(network: Network, matches: int, rng: Random) -> tuple[list[Occasion], int]:
    """Every kind is there, so it also returns how many matches that makes. No cup comes last: it is long."""
    cups, left = [], matches
    while not cups or left > matches * (1 - CUPS):
        fitting = [shape for shape in CUP_SHAPES if shape[0] <= max(1, matches * CUPS)]
        played, pairs, choices = rng.choice(fitting)
        organiser, *players = _phones(network, 1 + 2 * pairs, rng)
        cups.append(partial(cup, organiser, players, rng.choice(TEMPERS), choices))
        left -= played
    days, tables = max(1, round(matches * DAILY / DEALS)), max(1, round(matches * FREE_PLAY))
    quick = max(1, left - days * DEALS - tables)
    others = [
        *(partial(daily, phone) for phone in _phones(network, days, rng)),
        *(partial(free_play, list(_phones(network, 4, rng)), rng.choice(TEMPERS)) for _ in range(tables)),
        *(_quick_match(network, rng) for _ in range(quick)),
    ]
    occasions = sorted([*cups, *others], key=lambda one: rng.uniform(0, 0.8 if one in cups else 1))
    return occasions, matches - left + days * DEALS + tables + quick


def _phones(network: Network, count: int, rng: Random, accounts: float = 0.5) -> Iterator[Phone]:
    for number in range(count):
        name, avatar = CAST[number % 4]
        user = User.objects.create_user(new_slug()) if rng.random() < accounts else None
        player = Player.objects.create(name=name, avatar=avatar, user=user)
        yield Phone(network, player.pk, f"sessionid={session_key(player)}")


def _quick_match(network: Network, rng: Random) -> Occasion:
    """Rated, and already seated as the queue would seat it."""
    phones, temper = list(_phones(network, 4, rng, accounts=1)), rng.choice(TEMPERS)
    players = {seat: phones[seat].player for seat in SEATS}
    table = open_table(Quick, players, rules=PRESETS[temper.preset], clock=0)
    with locked_table(table.pk) as locked:
        locked.active_at = timezone.now() + timedelta(days=1)  # or it closes before its turn comes
        begin_match(locked)
    return lambda: asyncio.gather(*(Seat(one, table.get_absolute_url(), temper).play() for one in phones))


async def free_play(phones: list[Phone], temper: Temper) -> None:
    host, *friends = phones
    table = await host.post("/", "/play/", **{"with": "friends"}, **_rules(temper, "free_play"))
    await asyncio.gather(*(one.post(table, f"{table}sit/", seat=n) for n, one in enumerate(friends, 1)))
    await asyncio.gather(*(Seat(one, table, temper, one is host).play() for one in phones))


async def daily(phone: Phone) -> None:
    """It begins with two taps at once, and asks for another go at the end."""
    phone.network.ledger.daily_players.append(phone.player)
    begin = partial(phone.post, "/", "/daily/play/")
    table, again = await asyncio.gather(begin(), begin())
    await Seat(phone, table, CROWD).play()
    if again != table or await begin() != "/daily/":
        phone.network.ledger.found.append(f"player {phone.player} was given a second go at the daily deal")
    await phone.get("/daily/")


async def cup(organiser: Phone, players: list[Phone], temper: Temper, choices: dict[str, object]) -> None:
    page = await organiser.post("/tournaments/", "/tournaments/")
    slug, usual = page.split("/")[-2], {"best_of": 1, "final_best_of": 1, "pool_size": 0}
    organiser.network.ledger.cups.append(slug)
    await organiser.post(page, f"{page}organise/", do="set-up", **usual | _rules(temper) | choices)
    await asyncio.gather(*(one.post(page, f"{page}enter/", do="alone") for one in players))
    await organiser.post(page, f"{page}organise/", do="start")
    await asyncio.gather(*(_follow(one, slug, temper) for one in (organiser, *players)))


def _rules(temper: Temper, *more: str) -> dict[str, object]:
    """As the form sends them."""
    own = [option for option in HOUSE_OPTIONS if getattr(PRESETS[temper.preset], option)]
    return {"preset": temper.preset, temper.preset: [*own, *more]}


async def _follow(phone: Phone, slug: str, temper: Temper) -> None:
    """Goes to each table that the cup's page calls it to, until that page shows the champions."""
    played = set()

    async def next_table(socket: ClientConnection) -> str | None:
        await socket.send(f"@cup {json.dumps({'slug': slug})}")
        while True:
            topic, _, text = (await next_message(socket)).partition(" ")
            shown = json.loads(text) if topic == "@cup" else {}
            if "data-no-champion" in shown.get("board", ""):
                raise Stuck(f"cup {slug} ended with no champion")
            if "data-champion" in shown.get("board", ""):
                return None
            if (called := re.search(r'href="(/t/\w+/)"', shown.get("own", ""))) and called[1] not in played:
                return called[1]

    while table := await phone.stay_at("/", next_table):
        await Seat(phone, table, temper).play()
        played.add(table)

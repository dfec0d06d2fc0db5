"""Checks and stores what players say."""

import unicodedata
from datetime import UTC, datetime, timedelta
from typing import NamedTuple, cast

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.functional import Promise
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from accounts.limits import Limit, TooOften
from accounts.models import Ignore, Player
from accounts.names import is_overmarked
from accounts.prepared import Prepared
from accounts.words import BLANK_LETTERS, holds_forbidden_word
from games.core.declined import Declined
from games.core.modes import mode_of
from games.core.state import SeatInfo, TableInfo
from games.live.reading import NOT_UNDERSTOOD
from games.models import Table
from games.tables.locking import NOT_SEATED

from .models import Message
from .phrases import PHRASES

MAX_CHARACTERS = 200
_IN_SCRIPTS_AND_FLAGS = "\u200c\u200d" + "".join(
    map(chr, range(0xE0061, 0xE0080))
)  # joiners, and tag letters
SAYING = Limit("chat", most=15, seconds=30)  # a player, over all their tables and tabs
LINES_SHOWN = 50
EVENING = timedelta(hours=6)

TOO_LONG = cast(Promise, format_lazy(_("A message can have at most {most} letters."), most=MAX_CHARACTERS))
MUTED = _("A moderator has muted you, so the table cannot hear you.")


class Line(NamedTuple):
    id: int
    player: int
    slug: str
    name: str
    avatar: str
    phrase: str
    text: str


def say(table_id: int, player_id: int | None, phrase: object, text: object) -> Line:
    """Stores a quick phrase, or else the text. Raises `Declined` with the reason why not."""
    table = Table.objects.filter(pk=table_id).first()
    talkers = _talkers(table) if table else {}
    if table is None or player_id not in talkers:
        raise Declined(NOT_SEATED)
    if talkers[player_id].is_muted:
        raise Declined(MUTED)
    try:
        SAYING.spend(player_id)
    except TooOften:
        raise Declined(_("That is a lot of messages. Wait a moment, then send it again.")) from None
    if isinstance(phrase, str) and phrase in PHRASES:
        words = {"phrase": phrase}
    elif isinstance(text, str):
        words = {"text": clean_text(text)}
    else:
        raise Declined(NOT_UNDERSTOOD)
    where = {"table": table, "match_id": table.match_id}
    return _line(Message.objects.create(player=talkers[player_id], heard_by=list(talkers), **where, **words))


def clean_text(typed: str) -> str:
    """One line, without what could reorder or overprint the page around it."""
    shown = "".join(
        letter
        for letter in " ".join(typed.split())
        if letter in _IN_SCRIPTS_AND_FLAGS or unicodedata.category(letter) not in ("Cc", "Cf")
    )
    text = " ".join(shown.split())
    if not text.strip(f" {_IN_SCRIPTS_AND_FLAGS}{BLANK_LETTERS}"):
        raise Declined(_("Type something first."))
    if len(text) > MAX_CHARACTERS:
        raise Declined(TOO_LONG)
    if is_overmarked(text):
        raise Declined(_("A letter can carry at most four marks."))
    if holds_forbidden_word(text):
        raise Declined(_("That holds a word that is not allowed here, so it was not sent."))
    return text


def recent_lines(table: TableInfo, me: SeatInfo) -> list[Line]:
    """What was said since they sat down, or for a member this evening, but not by those whom they ignore."""
    if any(member.player == me.player for member in table.members):
        said = Message.objects.filter(
            table__in=(table.id, *table.beside), said_at__gte=timezone.now() - EVENING
        )
        latest = list(_heard_by(me.player, said))
    else:
        latest = _heard_at(table.id, datetime.fromtimestamp(me.taken_at, UTC), me.player)
    return [_line(message) for message in reversed(latest)]


def _heard_by(player: int | None, said: QuerySet[Message]) -> QuerySet[Message]:
    heard = said.exclude(player__in=Ignore.objects.filter(player=player).values("other"))
    return heard.select_related("player").order_by("-pk")[:LINES_SHOWN]


@Prepared
def _heard_at(table: int, since: datetime, player: int) -> QuerySet[Message]:
    return _heard_by(player, Message.objects.filter(table=table, said_at__gte=since))


def _talkers(table: Table) -> dict[int | None, Player]:
    return {
        one.pk: one for one in (*Player.objects.filter(seats__table=table), *mode_of(table).members(table))
    }


def _line(message: Message) -> Line:
    who = message.player
    return Line(message.pk, who.pk, who.slug, who.name, who.avatar, message.phrase, message.text)

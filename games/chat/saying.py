"""Checks and stores what players say."""

import unicodedata
from typing import NamedTuple, cast

from django.utils.functional import Promise
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from accounts.limits import Limit, TooOften
from accounts.names import is_overmarked
from accounts.words import BLANK_LETTERS, holds_forbidden_word
from games.core.declined import Declined
from games.live.reading import NOT_UNDERSTOOD
from games.models import Seat
from games.tables.locking import NOT_SEATED

from .models import Message
from .phrases import PHRASES

MAX_CHARACTERS = 200
_IN_SCRIPTS_AND_FLAGS = "\u200c\u200d" + "".join(
    map(chr, range(0xE0061, 0xE0080))
)  # joiners, and tag letters
SAYING = Limit("chat", most=15, seconds=30)  # a player, over all their tables and tabs
LINES_SHOWN = 50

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
    seats = Seat.objects.filter(table=table_id, player=player_id).select_related("player", "table")
    seat = seats.first()
    if seat is None or seat.player is None:
        raise Declined(NOT_SEATED)
    if seat.player.is_muted:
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
    where = {"table_id": table_id, "match_id": seat.table.match_id}
    seated = list(seat.table.seats.exclude(player=None).values_list("player", flat=True))
    return _line(Message.objects.create(player=seat.player, heard_by=seated, **where, **words))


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


def recent_lines(table_id: int, player_id: int | None) -> list[Line]:
    """What was said since this player sat down, but not by those whom they ignore."""
    seat = Seat.objects.filter(table=table_id, player=player_id).select_related("player").first()
    if seat is None or seat.player is None:
        return []
    said = Message.objects.filter(table=table_id, said_at__gte=seat.taken_at)
    heard = said.exclude(player__in=seat.player.ignores.values("other")).select_related("player")
    return [_line(message) for message in heard.order_by("-pk")[:LINES_SHOWN]][::-1]


def _line(message: Message) -> Line:
    who = message.player
    return Line(message.pk, who.pk, who.slug, who.name, who.avatar, message.phrase, message.text)

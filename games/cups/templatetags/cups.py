from django import template
from django.db.models import Count, F, Q, QuerySet
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from accounts.models import Player
from games.cups.board import Board
from games.cups.models import Cup, Stage, Tie
from games.cups.ties import winner_of, wins_in
from games.groups.models import Group

register = template.Library()
LISTED = 10


@register.filter
def names_of(board: Board, pair_id: int | None) -> list[str]:
    return board.names(board.pairs[pair_id]) if pair_id in board.pairs else []


@register.filter
def pair(board: Board, pair_id: int | None) -> SafeString:
    return format_html_join(" + ", "<bdi>{}</bdi>", ([name] for name in names_of(board, pair_id)))


@register.filter
def sides_of(board: Board, tie: Tie) -> list[tuple[int, SafeString, int | None]]:
    """Each team, its names, and the matches that it has won in a series."""
    is_series = tie.best_of > 1 and tie.wins
    return [(n, pair(board, pk), tie.wins.count(n) if is_series else None) for n, pk in enumerate(tie.sides)]


@register.filter
def differs_from_sheet(tie: Tie) -> bool:
    return tie.is_decided and winner_of(wins_in(tie), tie.best_of) != tie.winner


@register.simple_tag
def cups_in_play(player: Player) -> QuerySet[Cup]:
    """Those that they are still in, or organise."""
    ahead = Tie.objects.filter(state__in=("waiting", "called", "playing"))
    pairs = player.cup_entries.values("pair")
    is_in = Q(pk__in=ahead.filter(Q(pair_0__in=pairs) | Q(pair_1__in=pairs)).values("cup"))
    is_entered = Q(stage=Stage.OPEN, pk__in=player.cup_entries.values("cup"))
    return Cup.objects.filter(is_entered | (Q(stage=Stage.RUNNING) & (is_in | Q(organiser=player)))).order_by(
        "-pk"
    )[:3]


@register.simple_tag
def cups_won(player: Player) -> QuerySet[Cup]:
    won = player.cup_entries.filter(pair=F("cup__champion")).values("cup")
    people = Count("pairs", filter=Q(pairs__is_bots=False))
    return Cup.objects.filter(pk__in=won).annotate(size=people).order_by("-pk")[:LISTED]


@register.simple_tag
def cups_of(group: Group) -> QuerySet[Cup]:
    return group.cups.exclude(stage=Stage.CANCELLED).order_by("-pk")[:3]

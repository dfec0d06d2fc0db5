"""Who belongs to a majlis. Its code can be guessed and its table can be public, so neither makes a member."""

from django.db.models import Q, QuerySet

from games.models import Table
from games.tables.locking import locked_table

from .models import Member


def members_at(table: Table) -> QuerySet[Member]:
    """Without the evening's visitors."""
    return Member.objects.filter(group__tables=table.pk, is_visitor=False)


def is_member(table: Table, player_id: int | None) -> bool:
    return members_at(table).filter(player=player_id).exists()


def has_member_present(table: Table) -> bool:
    return members_at(table).filter(Q(player__seats__table=table) | ~Q(waiting_since=None)).exists()


def enrol(table: Table, player_id: int, *, invited: bool) -> Member:
    member, _new = table.at_group.group.members.get_or_create(
        player_id=player_id, defaults={"is_visitor": True}
    )
    member.is_visitor &= member.is_removed or not invited
    return member


def welcome(table_id: int, player_id: int) -> None:
    """For someone who has sat down by the permanent link."""
    with locked_table(table_id) as table:
        if table.seats.filter(newcomer=player_id).exists():
            enrol(table, player_id, invited=True)
        table.at_group.group.members.filter(player=player_id, is_removed=False).update(is_visitor=False)
        choose_host(table)


def choose_host(table: Table) -> None:
    """The host stays so while they wait in line. A visitor is the host only while no member is seated."""
    seated = list(
        table.seats.exclude(player=None).order_by("covered", "taken_at").values_list("player", flat=True)
    )
    members = set(members_at(table).filter(player__in=seated).values_list("player", flat=True))
    fit = [player for player in seated if player in members] or seated
    is_waiting = members_at(table).filter(player=table.host_id, waiting_since__isnull=False).exists()
    if table.host_id not in fit and not is_waiting:
        table.host_id = fit[0] if fit else None


def moved_device(table: Table, giver_id: int, taker_id: int) -> None:
    """Whoever is handed a guest's seat, and has never played here, is that guest. An account can sign in."""
    group = table.at_group.group
    giver = group.members.filter(player=giver_id, player__user=None).first()
    has_played = group.matches.exclude(match=table.match_id).filter(match__participants__player=taker_id)
    if giver and not has_played.exists():
        taker, first = group.members.get_or_create(player_id=taker_id)[0], giver.same_as_id or giver.pk
        if taker.pk != first and not group.members.filter(same_as=taker).exists():
            taker.same_as_id, taker.is_visitor = first, giver.is_visitor or taker.is_removed
            taker.is_host |= giver.is_host and not taker.is_removed
            taker.save()

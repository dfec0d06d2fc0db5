"""Joining and leaving a majlis, and what its hosts can do with its members."""

from contextlib import suppress
from functools import partial

from django.db import transaction
from django.db.models import Q
from django.http import Http404, HttpRequest

from accounts.guests import current_player, ensure_player
from accounts.models import Player
from accounts.names import marks_for
from games.core.declined import Declined
from games.core.state import Person
from games.models import Table
from games.tables import seating
from games.tables.locking import touch
from games.tables.matches import close_table

from .line import leave_line
from .models import Group, Member


def is_host(member: Member) -> bool:
    """Once its hosts have all gone, a majlis is its oldest member's."""
    members = member.group.members.filter(is_visitor=False)
    return member.is_host or members.order_by("-is_host", "pk").first() == member


def claims_for(group: Group, player: Player | None) -> int:
    """How many wait for this player, as a host, to confirm who they are."""
    count = group.members.exclude(claims=None).count()
    member = group.members.filter(player=player, is_visitor=False).first() if count else None
    return count if member and is_host(member) else 0


def refuse_removed(group: Group, player: Player | None) -> None:
    if group.members.filter(player=player, is_removed=True).exists():
        raise Http404


def join_by_link(request: HttpRequest, group: Group) -> Member:
    refuse_removed(group, current_player(request))
    member, is_new = group.members.get_or_create(player=ensure_player(request))
    if is_new or group.members.filter(pk=member.pk, is_visitor=True).update(is_visitor=False):
        _show_change(group)
    return member


def people_of(group: Group) -> list[tuple[Member, Person]]:
    """Each person's first entry, without the evening's visitors."""
    first = group.members.filter(same_as=None).exclude(is_visitor=True, is_removed=False)
    listed = list(first.select_related("player", "claims__player").order_by("is_removed", "pk"))
    marks = marks_for({one.player_id: one.player.name for one in listed})
    return [
        (one, Person(0, one.player.name, one.player.avatar, marks.get(one.player_id, ""))) for one in listed
    ]


@transaction.atomic
def leave(member: Member) -> None:
    """Another entry of the same person keeps its seat, since a host may have joined the two."""
    _give_up_places(member)
    idle = (
        member.entries()
        .filter(waiting_since=None)
        .exclude(player__seats__table__at_group__group=member.group)
    )
    Member.objects.filter(
        Q(pk__in=idle.filter(player__user=None, is_host__lte=member.is_host)) | Q(pk=member.pk)
    ).delete()
    _show_change(member.group)


@transaction.atomic
def remove(member: Member) -> None:
    for each in member.entries():
        _give_up_places(each)
    member.entries().update(is_removed=True, is_visitor=True, is_host=False, is_coming=None)
    _show_change(member.group)


def let_back(member: Member) -> None:
    member.entries().filter(is_removed=True).update(is_removed=False, is_visitor=False)
    _show_change(member.group)


@transaction.atomic
def make_host(member: Member, by: Member) -> None:
    """`by` is marked too, or one who is host only as the oldest member would cease to be."""
    Member.objects.filter(pk__in=(member.pk, by.pk), is_removed=False).update(is_host=True)


@transaction.atomic
def join(member: Member, first: Member) -> None:
    """Counts two entries as one person, in this group's standings alone."""
    Group.objects.select_for_update(no_key=True).get(pk=member.group_id)
    member, first = (Member.objects.get(pk=one.pk) for one in (member, first))
    if not (first.entries().filter(pk=member.pk).exists() or member.is_removed or first.is_removed):
        joined = Member.objects.filter(pk__in=list(member.entries().values_list("pk", flat=True)))
        joined.update(same_as=first.same_as_id or first.pk, is_coming=None)
    turn_down(member)


def turn_down(member: Member) -> None:
    Member.objects.filter(pk=member.pk).update(claims=None)


def separate(member: Member) -> None:
    Member.objects.filter(same_as=member).update(same_as=None)


@transaction.atomic
def delete(group: Group) -> None:
    """Its matches stay in their players' histories."""
    for table in _tables(group):
        close_table(table)
    group.delete()


def _show_change(group: Group) -> None:
    """Who is a member decides who may talk."""
    for table_id in group.tables.values_list("table", flat=True)[:1]:  # which tells the tables beside it
        transaction.on_commit(partial(touch, table_id), robust=True)


def _give_up_places(member: Member) -> None:
    for table in _tables(member.group):
        for give_up in (leave_line, seating.leave):
            with suppress(Declined, Table.DoesNotExist):
                give_up(table.pk, member.player_id)


def _tables(group: Group) -> list[Table]:
    return list(Table.objects.filter(pk__in=group.tables.values("table")).select_for_update().order_by("pk"))

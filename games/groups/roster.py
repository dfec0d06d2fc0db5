"""Leaving a majlis, and what its hosts can do: remove a member, let one back, and delete it."""

from contextlib import suppress

from django.db import transaction
from django.http import Http404

from accounts.models import Player
from games.core.declined import Declined
from games.models import Table
from games.tables import seating
from games.tables.matches import close_table

from .line import leave_line
from .models import Group, Member


def is_host(member: Member) -> bool:
    """Once its hosts have all gone, a majlis is its oldest member's."""
    members = member.group.members.filter(is_visitor=False)
    return member.is_host or members.order_by("-is_host", "pk").first() == member


def refuse_removed(group: Group, player: Player | None) -> None:
    if group.members.filter(player=player, is_removed=True).exists():
        raise Http404


@transaction.atomic
def leave(member: Member) -> None:
    _give_up_places(member)
    member.delete()


@transaction.atomic
def remove(member: Member) -> None:
    """On every device that they have played on."""
    first = member.same_as_id or member.pk
    for each in member.group.members.filter(pk=first) | member.group.members.filter(same_as=first):
        _give_up_places(each)
        Member.objects.filter(pk=each.pk).update(is_removed=True, is_visitor=True, is_host=False)


def let_back(member: Member) -> None:
    first, members = member.same_as_id or member.pk, member.group.members.filter(is_removed=True)
    (members.filter(pk=first) | members.filter(same_as=first)).update(is_removed=False, is_visitor=False)


@transaction.atomic
def delete(group: Group) -> None:
    """Its matches stay in their players' histories."""
    for table in _tables(group):
        close_table(table)
    group.delete()


def _give_up_places(member: Member) -> None:
    for table in _tables(member.group):
        for give_up in (leave_line, seating.leave):
            with suppress(Declined, Table.DoesNotExist):
                give_up(table.pk, member.player_id)


def _tables(group: Group) -> list[Table]:
    return list(Table.objects.filter(pk__in=group.tables.values("table")).select_for_update().order_by("pk"))

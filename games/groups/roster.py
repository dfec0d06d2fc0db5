"""Leaving a majlis, and what its hosts can do: remove a member, let one back, and delete it."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Q, QuerySet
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
    for each in _on_every_device(member):
        _give_up_places(each)
        each.delete()


@transaction.atomic
def remove(member: Member) -> None:
    for each in _on_every_device(member):
        _give_up_places(each)
    _on_every_device(member).update(is_removed=True, is_visitor=True, is_host=False)


def let_back(member: Member) -> None:
    _on_every_device(member).filter(is_removed=True).update(is_removed=False, is_visitor=False)


@transaction.atomic
def delete(group: Group) -> None:
    """Its matches stay in their players' histories."""
    for table in _tables(group):
        close_table(table)
    group.delete()


def _on_every_device(member: Member) -> QuerySet[Member]:
    first = member.same_as_id or member.pk
    return member.group.members.filter(Q(pk=first) | Q(same_as=first))


def _give_up_places(member: Member) -> None:
    for table in _tables(member.group):
        for give_up in (leave_line, seating.leave):
            with suppress(Declined, Table.DoesNotExist):
                give_up(table.pk, member.player_id)


def _tables(group: Group) -> list[Table]:
    return list(Table.objects.filter(pk__in=group.tables.values("table")).select_for_update().order_by("pk"))

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Min


def mark_founders(apps: Apps, schema_editor: object) -> None:
    members = apps.get_model("groups", "Member").objects.filter(is_visitor=False)
    members.filter(pk__in=members.values("group").annotate(first=Min("pk")).values("first")).update(
        is_host=True
    )


def join_moved_seats(apps: Apps, schema_editor: object) -> None:
    """A guest who moved a seat left moves under one id, in a match that is another's, of the same name."""
    members = apps.get_model("groups", "Member").objects
    moves = apps.get_model("games", "Move").objects
    for later in members.filter(player__user=None).select_related("player").order_by("pk"):
        for part in later.player.participations.filter(match__at_group__group=later.group_id)[:1]:
            movers = moves.filter(match=part.match_id, seat=part.seat, seq__gte=part.first_seq).values(
                "player"
            )
            namesakes = members.filter(group=later.group_id, pk__lt=later.pk, player__name=later.player.name)
            earlier = namesakes.filter(player__in=movers).exclude(player__participations__match=part.match_id)
            if first := earlier.first():
                later.same_as_id = first.same_as_id or first.pk
                later.save()


class Migration(migrations.Migration):
    dependencies = [("groups", "0002_hosts"), ("games", "0013_vacated_seats")]

    operations = [
        migrations.RunPython(mark_founders, migrations.RunPython.noop),
        migrations.RunPython(join_moved_seats, migrations.RunPython.noop),
    ]

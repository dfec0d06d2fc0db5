from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F, OuterRef, Subquery


def name_modes(apps: Apps, schema_editor: object) -> None:
    matches, tables = (apps.get_model("games", name).objects for name in ("Match", "Table"))
    matches.filter(matchmade=True).update(mode="quick")
    matches.exclude(group=None).update(mode="group")
    matches.exclude(practice="").update(mode=F("practice"))
    tables.exclude(match=None).update(mode=Subquery(matches.filter(pk=OuterRef("match")).values("mode")))
    tables.exclude(group=None).update(mode="group")
    for rows, name in ((tables, "GroupTable"), (matches, "GroupMatch")):
        link = apps.get_model("games", name)
        links = (
            link(pk=pk, group_id=group) for pk, group in rows.exclude(group=None).values_list("pk", "group")
        )
        link.objects.bulk_create(links, batch_size=500)


def relate_players(apps: Apps, schema_editor: object) -> None:
    players = apps.get_model("accounts", "Player").objects
    for table in apps.get_model("games", "Table").objects.exclude(barred_ids=[]):
        table.barred.set(players.filter(pk__in=table.barred_ids))
    for seat in apps.get_model("games", "Seat").objects.exclude(past_player_ids=[]):
        seat.past_players.set(players.filter(pk__in=seat.past_player_ids))


def queue_reviews(apps: Apps, schema_editor: object) -> None:
    for review in apps.get_model("games", "Review").objects.filter(finished_at=None):
        job = {"name": "review", "arguments": f"[{review.match_id}]", "run_at": review.asked_at}
        apps.get_model("games", "Job").objects.create(**job)


def keep_uptime(apps: Apps, schema_editor: object) -> None:
    for lease in apps.get_model("games", "Lease").objects.filter(name="chores"):
        apps.get_model("games", "Uptime").objects.create(
            pk=1, since=lease.unbroken_since, seen_at=lease.taken_at
        )


class Migration(migrations.Migration):
    dependencies = [("games", "0008_modes_and_jobs")]
    operations = [
        migrations.RunPython(step) for step in (name_modes, relate_players, queue_reviews, keep_uptime)
    ]

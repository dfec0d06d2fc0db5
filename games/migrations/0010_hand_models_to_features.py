from django.db import migrations

#: Each feature's first migration takes its models up again, in these same tables.
MOVED = {
    "chat": ["message"],
    "groups": ["grouptable", "groupmatch", "member", "group"],
    "lobby": ["ticket"],
    "review": ["retry", "review"],
    "stats": ["playerresult", "settlement", "career", "partnership", "rating"],
}


class Migration(migrations.Migration):
    dependencies = [("games", "0009_fill_modes_and_jobs")]

    operations = [
        migrations.RemoveField("table", "barred_ids"),
        migrations.RemoveField("table", "group"),
        migrations.RemoveField("seat", "past_player_ids"),
        migrations.RemoveField("match", "group"),
        migrations.RemoveField("match", "practice"),
        migrations.RemoveField("showing", "group"),
        migrations.RemoveIndex("review", "unreviewed"),
        migrations.RemoveField("review", "claims"),
        migrations.RemoveField("review", "held_until"),
        migrations.DeleteModel("Lease"),
        migrations.RenameModel("Showing", "PlayerResult"),
        *(
            migrations.AlterModelTable(name, f"{app}_{name}")
            for app, names in MOVED.items()
            for name in names
        ),
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.DeleteModel(name) for names in MOVED.values() for name in names]
        ),
    ]

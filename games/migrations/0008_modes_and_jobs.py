import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

CASCADE, now = django.db.models.deletion.CASCADE, django.utils.timezone.now


class Migration(migrations.Migration):
    """Adds what the next migration fills. The one after it removes what that replaces."""

    dependencies = [("games", "0007_was_public"), ("accounts", "0005_note_devices")]

    operations = [
        migrations.AddField(
            "table", "mode", models.CharField(default="casual", max_length=32), preserve_default=False
        ),
        migrations.AddField(
            "match", "mode", models.CharField(default="casual", max_length=32), preserve_default=False
        ),
        migrations.RenameField("table", "barred", "barred_ids"),
        migrations.RenameField("seat", "past_players", "past_player_ids"),
        migrations.AddField(
            "table", "barred", models.ManyToManyField(related_name="barred_from", to="accounts.player")
        ),
        migrations.AddField(
            "seat", "past_players", models.ManyToManyField(related_name="past_seats", to="accounts.player")
        ),
        migrations.CreateModel(
            "GroupTable",
            [
                (
                    "table",
                    models.OneToOneField(
                        "games.table", CASCADE, primary_key=True, related_name="at_group", serialize=False
                    ),
                ),
                ("group", models.ForeignKey("games.group", CASCADE, related_name="+")),
            ],
        ),
        migrations.CreateModel(
            "GroupMatch",
            [
                (
                    "match",
                    models.OneToOneField(
                        "games.match", CASCADE, primary_key=True, related_name="at_group", serialize=False
                    ),
                ),
                ("group", models.ForeignKey("games.group", CASCADE, related_name="+")),
            ],
        ),
        migrations.CreateModel(
            "Uptime",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("since", models.DateTimeField(default=now)),
                ("seen_at", models.DateTimeField(default=now)),
            ],
        ),
        migrations.CreateModel(
            "Lock", [("name", models.CharField(max_length=32, primary_key=True, serialize=False))]
        ),
        migrations.CreateModel(
            "Job",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=64, verbose_name="name")),
                ("arguments", models.TextField(verbose_name="arguments")),
                ("run_at", models.DateTimeField(db_index=True, default=now, verbose_name="due")),
                ("attempts", models.PositiveSmallIntegerField(default=0, verbose_name="attempts")),
                ("held_until", models.DateTimeField(default=now)),
                ("error", models.CharField(blank=True, max_length=255, verbose_name="last error")),
            ],
            options={
                "verbose_name": "job",
                "verbose_name_plural": "Background jobs",
                "default_permissions": ["view", "delete"],
                "constraints": [models.UniqueConstraint(fields=("name", "arguments"), name="one_job_a_call")],
            },
        ),
    ]

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import accounts.slugs


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0005_note_devices"),
        ("games", "0010_hand_models_to_features"),
    ]

    # The tables are there already: games 0010 has renamed them.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Ticket",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        (
                            "party",
                            models.CharField(db_index=True, default=accounts.slugs.new_slug, max_length=12),
                        ),
                        ("size", models.PositiveSmallIntegerField(default=1)),
                        ("preset", models.CharField(max_length=16)),
                        ("rating", models.IntegerField()),
                        ("queued_at", models.DateTimeField(default=django.utils.timezone.now)),
                        ("seen_at", models.DateTimeField(default=django.utils.timezone.now)),
                        (
                            "player",
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="ticket",
                                to="accounts.player",
                            ),
                        ),
                        (
                            "table",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="games.table",
                            ),
                        ),
                    ],
                ),
            ]
        )
    ]

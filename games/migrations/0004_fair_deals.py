import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import games.models.fair


class Migration(migrations.Migration):
    dependencies = [("games", "0003_reviews")]

    operations = [
        migrations.CreateModel(
            name="NextSecret",
            fields=[
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="games.table",
                    ),
                ),
                ("secret", models.CharField(default=games.models.fair.new_secret, max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name="Shuffle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("first_hand", models.PositiveSmallIntegerField()),
                ("secret", models.CharField(default=games.models.fair.new_secret, max_length=64)),
                ("contributions", models.JSONField()),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("committing", "Committing"),
                            ("revealing", "Revealing"),
                            ("dealt", "Dealt"),
                        ],
                        default="committing",
                        max_length=10,
                    ),
                ),
                ("since", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="shuffles",
                        to="games.match",
                    ),
                ),
            ],
            options={
                "ordering": ["first_hand"],
                "constraints": [
                    models.UniqueConstraint(fields=("match", "first_hand"), name="one_shuffle_a_hand")
                ],
            },
        ),
    ]

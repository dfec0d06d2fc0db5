import django.db.models.deletion
from django.db import migrations, models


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
                    name="Rating",
                    fields=[
                        (
                            "player",
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.CASCADE,
                                primary_key=True,
                                related_name="rating",
                                serialize=False,
                                to="accounts.player",
                            ),
                        ),
                        ("mu", models.FloatField()),
                        ("sigma", models.FloatField()),
                        ("points", models.IntegerField()),
                        ("matches", models.PositiveIntegerField(default=0)),
                    ],
                    options={
                        "indexes": [
                            models.Index(
                                condition=models.Q(("matches__gte", 5)),
                                fields=["-points", "player"],
                                name="leaderboard",
                            )
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="Settlement",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        ("skills", models.JSONField(default=list)),
                        (
                            "match",
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="settlement",
                                to="games.match",
                            ),
                        ),
                    ],
                ),
                migrations.CreateModel(
                    name="Career",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        ("against_bots", models.BooleanField()),
                        ("matches", models.PositiveIntegerField(default=0)),
                        ("wins", models.PositiveIntegerField(default=0)),
                        ("streak", models.PositiveIntegerField(default=0)),
                        ("best_streak", models.PositiveIntegerField(default=0)),
                        ("feats", models.JSONField(default=dict)),
                        (
                            "player",
                            models.ForeignKey(
                                db_index=False,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="accounts.player",
                            ),
                        ),
                    ],
                    options={
                        "constraints": [
                            models.UniqueConstraint(
                                fields=("player", "against_bots"), name="one_career_a_kind"
                            )
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="Partnership",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        ("against_bots", models.BooleanField()),
                        ("matches", models.PositiveIntegerField(default=0)),
                        ("wins", models.PositiveIntegerField(default=0)),
                        (
                            "partner",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="accounts.player",
                            ),
                        ),
                        (
                            "player",
                            models.ForeignKey(
                                db_index=False,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="accounts.player",
                            ),
                        ),
                    ],
                    options={
                        "indexes": [
                            models.Index(
                                fields=["player", "against_bots", "-wins", "matches", "partner"],
                                name="best_partners",
                            )
                        ],
                        "constraints": [
                            models.UniqueConstraint(
                                fields=("player", "against_bots", "partner"), name="one_partnership"
                            )
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="PlayerResult",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        ("first_seq", models.PositiveIntegerField(default=0)),
                        ("left_at_seq", models.PositiveIntegerField(null=True)),
                        ("against_bots", models.BooleanField()),
                        (
                            "outcome",
                            models.CharField(
                                choices=[
                                    ("won", "Won"),
                                    ("lost", "Lost"),
                                    ("left", "Left"),
                                    ("excused", "Excused"),
                                    ("abandoned", "Abandoned"),
                                ],
                                max_length=10,
                            ),
                        ),
                        ("feats", models.JSONField(default=dict)),
                        ("walked_out_at", models.DateTimeField(null=True)),
                        ("rating_change", models.IntegerField(null=True)),
                        (
                            "participant",
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="result",
                                to="games.participant",
                            ),
                        ),
                        (
                            "partner",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.SET_NULL,
                                related_name="+",
                                to="accounts.player",
                            ),
                        ),
                        (
                            "player",
                            models.ForeignKey(
                                db_index=False,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="results",
                                to="accounts.player",
                            ),
                        ),
                        (
                            "settlement",
                            models.ForeignKey(
                                db_index=False,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="results",
                                to="stats.settlement",
                            ),
                        ),
                    ],
                    options={
                        "indexes": [
                            models.Index(fields=["player", "against_bots", "settlement"], name="history"),
                            models.Index(
                                condition=models.Q(("rating_change__isnull", False)),
                                fields=["player", "settlement"],
                                name="rating_chart",
                            ),
                            models.Index(
                                condition=models.Q(("walked_out_at__isnull", False)),
                                fields=["player", "walked_out_at"],
                                name="walkouts",
                            ),
                        ],
                        "constraints": [
                            models.UniqueConstraint(
                                fields=("settlement", "player"), name="one_showing_a_match"
                            )
                        ],
                    },
                ),
            ]
        )
    ]

import django.db.models.deletion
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
                    name="Group",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        (
                            "slug",
                            models.CharField(default=accounts.slugs.new_slug, max_length=12, unique=True),
                        ),
                        ("name", models.CharField(max_length=72)),
                        ("rules", models.JSONField()),
                        ("clock", models.PositiveSmallIntegerField()),
                        ("winners_stay", models.BooleanField(default=True)),
                        ("created_at", models.DateTimeField(auto_now_add=True)),
                    ],
                ),
                migrations.CreateModel(
                    name="GroupMatch",
                    fields=[
                        (
                            "match",
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.CASCADE,
                                primary_key=True,
                                related_name="at_group",
                                serialize=False,
                                to="games.match",
                            ),
                        ),
                        (
                            "group",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="matches",
                                to="groups.group",
                            ),
                        ),
                    ],
                ),
                migrations.CreateModel(
                    name="GroupTable",
                    fields=[
                        (
                            "table",
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.CASCADE,
                                primary_key=True,
                                related_name="at_group",
                                serialize=False,
                                to="games.table",
                            ),
                        ),
                        (
                            "group",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="tables",
                                to="groups.group",
                            ),
                        ),
                    ],
                ),
                migrations.CreateModel(
                    name="Member",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        ("waiting_since", models.DateTimeField(null=True)),
                        ("is_visitor", models.BooleanField(default=False)),
                        (
                            "group",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="members",
                                to="groups.group",
                            ),
                        ),
                        (
                            "player",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="memberships",
                                to="accounts.player",
                            ),
                        ),
                    ],
                    options={
                        "constraints": [
                            models.UniqueConstraint(fields=("group", "player"), name="one_member_a_player")
                        ],
                    },
                ),
            ]
        )
    ]

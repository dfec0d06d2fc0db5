import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0006_promoting_manager"), ("games", "0011_chose_partner")]

    operations = [
        migrations.RenameField("seat", "open", "vacated"),
        migrations.AlterField("seat", "vacated", models.BooleanField(default=False)),
        migrations.AddField("seat", "voted_at", models.DateTimeField(null=True)),
        migrations.AddField(
            "seat",
            "newcomer",
            models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="next_seats",
                to="accounts.player",
            ),
        ),
        migrations.AddField("table", "allows_newcomers", models.BooleanField(default=True)),
    ]

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("groups", "0001_initial")]

    operations = [
        migrations.AddField("member", "is_host", models.BooleanField(default=False)),
        migrations.AddField("member", "is_removed", models.BooleanField(default=False)),
        migrations.AddField(
            "member",
            "same_as",
            models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="groups.member"
            ),
        ),
    ]

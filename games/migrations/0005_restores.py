from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_fair_deals"),
    ]

    operations = [
        migrations.AddField(
            model_name="shuffle",
            name="cut_after",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="restored_at",
            field=models.DateTimeField(null=True),
        ),
    ]

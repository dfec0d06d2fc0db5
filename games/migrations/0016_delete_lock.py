from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0015_match_earned_level")]

    operations = [migrations.DeleteModel("Lock")]

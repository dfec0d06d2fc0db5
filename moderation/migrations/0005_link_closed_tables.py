from django.apps.registry import Apps
from django.db import migrations


def link_matches(apps: Apps, schema_editor: object) -> None:
    """An entry for a closed table held its slug and its match's, as text."""
    matches = apps.get_model("games", "Match").objects
    for entry in apps.get_model("moderation", "Entry").objects.filter(act="close"):
        entry.match = matches.filter(slug__in=entry.detail.split()).first()
        entry.save(update_fields=["match"])


class Migration(migrations.Migration):
    dependencies = [("moderation", "0004_gaps_and_links")]
    operations = [migrations.RunPython(link_matches, migrations.RunPython.noop)]

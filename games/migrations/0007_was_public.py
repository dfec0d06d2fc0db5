from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Q


def note_public_tables(apps: Apps, schema_editor: object) -> None:
    tables = apps.get_model("games", "Table").objects
    tables.filter(Q(public=True) | Q(matches__public=True)).update(was_public=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0006_private_tables")]
    operations = [migrations.RunPython(note_public_tables, migrations.RunPython.noop)]

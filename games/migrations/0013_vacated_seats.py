from django.apps.registry import Apps
from django.db import migrations


def mark_vacated(apps: Apps, schema_editor: object) -> None:
    """The field was `open`: true all over a waiting room, and false in a rated match."""
    seats = apps.get_model("games", "Seat").objects
    seats.filter(player=None, past_players__isnull=False).update(vacated=True)
    seats.filter(table__match=None).update(vacated=False)


class Migration(migrations.Migration):
    dependencies = [("games", "0012_newcomers")]

    operations = [migrations.RunPython(mark_vacated, migrations.RunPython.noop)]

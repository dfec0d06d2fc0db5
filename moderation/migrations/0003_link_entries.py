from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations


def link_entries(apps: Apps, schema_editor: object) -> None:
    entries = apps.get_model("moderation", "Entry").objects
    users = apps.get_model(settings.AUTH_USER_MODEL).objects.order_by("is_staff")
    for name in set(entries.values_list("moderator", flat=True)):
        user = users.filter(email=name).last() or users.filter(username=name).last()
        entries.filter(moderator=name).update(account=user)


class Migration(migrations.Migration):
    dependencies = [("moderation", "0002_entry_account")]
    operations = [migrations.RunPython(link_entries, migrations.RunPython.noop)]

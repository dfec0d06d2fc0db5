import json
from datetime import timedelta
from itertools import pairwise
from typing import Any

from django.db import migrations
from django.utils import timezone


def queue_twins(apps: Any, schema_editor: Any) -> None:
    """Accounts that two taps on Sign up made. A job joins them, since that takes every feature's own code."""
    users = apps.get_model("accounts", "User").objects.exclude(email="").order_by("email", "date_joined")
    for one, other in pairwise(users.values_list("pk", "email", "date_joined").iterator()):
        if one[1] == other[1] and other[2] - one[2] < timedelta(seconds=5):
            job = {"name": "join-twins", "arguments": json.dumps([one[0], other[0]])}
            apps.get_model("games", "Job").objects.create(run_at=timezone.now(), **job)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0006_promoting_manager"), ("games", "0013_vacated_seats")]

    operations = [migrations.RunPython(queue_twins, migrations.RunPython.noop)]

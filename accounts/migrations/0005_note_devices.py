from django.apps.registry import Apps
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations


def note_devices(apps: Apps, schema_editor: object) -> None:
    """Each signed-in session gets its row and names the new backend. A deleted account's goes."""
    users = set(apps.get_model("accounts", "User").objects.values_list("pk", flat=True))
    store = SessionStore()
    for session in apps.get_model("sessions", "Session").objects.iterator():
        data = store.decode(session.session_data)
        if auth.SESSION_KEY not in data:
            continue
        if int(data[auth.SESSION_KEY]) not in users:
            session.delete()
            continue
        data[auth.BACKEND_SESSION_KEY] = "accounts.backends.AuthenticationBackend"
        session.session_data = store.encode(data)
        session.save()
        apps.get_model("accounts", "Device").objects.create(session=session, user_id=data[auth.SESSION_KEY])


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_devices")]
    operations = [migrations.RunPython(note_devices, migrations.RunPython.noop)]

"""A site is never left with nobody who can run it."""

from django.core.management import call_command

from accounts.models import User
from tests.moderation.staff import page_of
from tests.support.accounts import EMAIL, PASSWORD, player_of, register, sign_in


def test_createsuperuser_promotes_the_account_that_has_the_email(client_for, monkeypatch):
    player = register()
    sign_in(earlier := client_for())
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", "the host's own")
    call_command("createsuperuser", interactive=False, username="host", email=EMAIL.upper())
    assert User.objects.get().is_superuser
    assert player_of(sign_in(client_for(), password="the host's own").client) == player
    assert player_of(earlier) is None


def test_the_last_superuser_can_neither_step_down_nor_leave(client_for):
    client = client_for(player := register())
    User.objects.update(is_staff=True, is_superuser=True)
    page = page_of(player.user)
    assert "only superuser" in client.post(page, {"is_active": "on", "is_staff": "on"}).text
    assert "only superuser" in client.post("/me/delete/", {"password": PASSWORD}).text
    assert client.post(page.replace("change", "delete"), {"post": "yes"}).status_code == 403
    User.objects.create_superuser("second")
    assert client.post("/me/delete/", {"password": PASSWORD}).status_code == 302

"""Who may do what, and the trail that it leaves."""

import pytest
from django.contrib.auth.models import Group, Permission

from accounts.models import Player, User, Word
from moderation import rights
from moderation.admin import site
from moderation.models import Entry, Notice, Report, Sanction
from tests.support.accounts import EMAIL, player_of, register, sign_in
from tests.support.tables import new_player, waiting_table

from .staff import decide, list_of, listed, new_moderator, new_superuser, page_of, report


def test_migrating_made_a_group_with_just_the_named_rights(db):
    assert new_moderator().user.get_all_permissions() == set(rights.RIGHTS)


def test_staff_with_no_role_can_do_nothing(client_for):
    staff, table = new_moderator(), waiting_table()
    staff.user.groups.clear()
    client, filed = client_for(staff), report(client_for(), table.host)
    assert "no role yet" in client.get("/admin/").text
    assert {client.get(list_of(model)).status_code for model in site._registry} == {403}
    assert {client.post(list_of(model, "add")).status_code for model in site._registry} == {403}
    assert {decide(client, row, "ban").status_code for row in (filed, table.host, table)} == {403}


def test_the_right_to_look_is_not_the_right_to_act(client_for, moderator):
    staff, table = new_moderator(), waiting_table()
    staff.user.groups.clear()
    staff.user.user_permissions.set(Permission.objects.filter(codename__startswith="view_"))
    decide(moderator, table.host, "mute")
    moderator.post(list_of(Notice, "add"), {"english": "Hello", "length": "1"})
    rows = [report(client_for(), table.host), table.host, table, Sanction.objects.get(), Notice.objects.get()]
    assert {decide(client_for(staff), row, "ban").status_code for row in rows} == {403}


def test_only_a_superuser_touches_accounts_and_roles_whatever_was_granted(client_for):
    staff = new_moderator()
    staff.user.user_permissions.set(Permission.objects.all())
    client, own = client_for(staff), page_of(staff.user)
    for address in (own, own.replace("change", "password"), page_of(Group.objects.get()), list_of(User)):
        assert client.post(address, {"is_superuser": "on", "is_staff": "on"}).status_code == 403
    assert not User.objects.get().is_superuser


@pytest.mark.parametrize("make", [new_moderator, new_superuser])
def test_staff_answer_only_to_a_superuser(client_for, moderator, superuser, make):
    staff = make()
    filed = report(client_for(), staff, note="A secret complaint")
    assert listed(moderator, Report) == []
    assert "A secret complaint" not in moderator.get(page_of(staff)).text
    assert [decide(moderator, row, "ban").status_code for row in (staff, filed)] == [403, 404]
    decide(superuser, filed, "mute")
    assert client_for(staff).post(page_of(Sanction.objects.get())).status_code == (
        302 if staff.user.is_superuser else 403
    )


def test_a_ban_shuts_a_moderator_out_of_the_admin_but_not_a_superuser(client_for, superuser):
    for staff, status in ((new_moderator(), 403), (new_superuser(), 200)):
        decide(superuser, staff, "ban")
        assert client_for(staff).get("/admin/").status_code == status


def test_a_superuser_appoints_a_moderator_sets_a_password_and_erases_an_account(client_for, superuser):
    player = register()
    form = {"is_active": "on", "is_staff": "on", "groups": Group.objects.get().pk}
    superuser.post(page_of(player.user), form)
    assert client_for(player).get(list_of(Report)).status_code == 200
    assert Entry.objects.get(player=player).detail.endswith("is_staff, Moderators")
    passwords = dict.fromkeys(["password1", "password2"], "a brand new one")
    superuser.post(page_of(player.user).replace("change", "password"), passwords)
    assert sign_in(client_for(), password="a brand new one").status_code == 302
    superuser.post(page_of(player.user, "delete"), {"post": "yes"})
    assert not Player.objects.filter(pk=player.pk).exists()
    assert EMAIL not in superuser.get(list_of(Entry)).text


def test_only_a_superuser_sees_emails(moderator, superuser):
    player = register()
    assert (listed(moderator, Player, q=EMAIL), listed(superuser, Player, q=EMAIL)) == ([], [player])
    assert EMAIL not in moderator.get(list_of(Player)).text + moderator.get(page_of(player)).text


def test_every_action_is_in_a_trail_that_outlives_its_moderator_and_nobody_edits(moderator, superuser):
    email = player_of(moderator).user.email
    decide(moderator, new_player(), "ban")
    moderator.post(page_of(Sanction.objects.get()))
    moderator.post(page_of(waiting_table()))
    moderator.post(list_of(Notice, "add"), {"english": "Hello", "length": "1"})
    moderator.post(page_of(Notice.objects.get()))
    moderator.post(list_of(Word, "add"), {"words": "fool"})
    moderator.post(page_of(Word.objects.get()), {"text": "idiot"})
    moderator.post(page_of(Word.objects.get(), "delete"), {"post": "yes"})
    moderator.post("/me/delete/", {"sure": "on"})
    assert not User.objects.filter(email=email).exists()
    entry = Entry.objects.earliest("pk")
    superuser.post(page_of(entry), {"moderator": "someone else"})
    assert superuser.post(page_of(entry, "delete"), {"post": "yes"}).status_code == 403
    assert not listed(superuser, Entry, q=email)
    acts = [entry.act for entry in reversed(listed(superuser, Entry))]
    assert acts == ["ban", "lift", "close", "post", "end", "add", "change", "delete"]

"""Moderators, and what they and the players do."""

from django.contrib.auth.models import Group
from django.urls import reverse

from accounts.models import Player, User
from accounts.slugs import new_slug
from games.chat.models import Message
from moderation.models import Report

MARKUP = "<img src=x onerror=go()>"


def new_moderator():
    player = _staff("Moderator")
    player.user.groups.add(Group.objects.get(name="Moderators"))
    return player


def new_superuser():
    return _staff("Owner", is_superuser=True)


def _staff(name, **rights):
    slug = new_slug()
    user = User.objects.create_user(slug, f"{slug}@example.com", is_staff=True, **rights)
    return Player.objects.create(user=user, name=name, avatar="lantern")


def page_of(row, view="change"):
    return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_{view}", args=[row.pk])


def list_of(model, view="changelist"):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}")


def listed(client, model, **query):
    return list(client.get(list_of(model), query).context["cl"].result_list)


def decide(client, about, act, **form):
    """Sends the form on the page of a report or a player."""
    return client.post(page_of(about), {"act": act, "length": "24", "offence": "chat"} | form)


def card_of(player, table=None):
    return f"/p/{player.slug}/card/?table={table.slug if table else ''}"


def report(client, player, table=None, **form):
    assert "data-reported" in client.post(card_of(player, table), {"offence": "chat"} | form).text
    return Report.objects.latest("pk")


def said(table, player, text="", **fields):
    fields["heard_by"] = list(table.seats.exclude(player=None).values_list("player", flat=True))
    return Message.objects.create(table=table, match=table.match, player=player, text=text, **fields)

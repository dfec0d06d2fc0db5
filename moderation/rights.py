"""The ready Moderators group."""

from typing import Any

from django.apps import AppConfig
from django.apps import apps as installed
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

GROUP = "Moderators"

#: Every permission that the admin asks of someone who is not a superuser.
RIGHTS = {
    "moderation.view_report": _("Read reports"),
    "moderation.change_report": _("Close reports"),
    "moderation.view_sanction": _("See sanctions"),
    "moderation.add_sanction": _("Warn, rename, mute and ban"),
    "moderation.change_sanction": _("Lift sanctions"),
    "moderation.view_notice": _("See site notices"),
    "moderation.add_notice": _("Post and end site notices"),
    "moderation.view_entry": _("Read the audit trail"),
    "accounts.view_player": _("Search players"),
    "accounts.view_word": _("See forbidden words"),
    "accounts.add_word": _("Add forbidden words"),
    "accounts.change_word": _("Change forbidden words"),
    "accounts.delete_word": _("Remove forbidden words"),
    "games.view_match": _("Search matches"),
    "games.view_table": _("See tables"),
    "games.delete_table": _("Close tables"),
}


def permissions() -> QuerySet[Permission]:
    named = (right.split(".") for right in RIGHTS)
    each = [Q(content_type__app_label=app, codename=codename) for app, codename in named]
    return Permission.objects.filter(Q(*each, _connector=Q.OR)).select_related("content_type")


def make_group(app_config: AppConfig, apps: Any = installed, **signal: object) -> None:
    """After `migrate`. A group that is already there keeps the rights that a superuser gave it."""
    try:
        apps.get_model("moderation", "Report")
    except LookupError:  # only some of the apps were migrated
        return
    group, is_new = Group.objects.get_or_create(name=GROUP)
    if is_new:
        create_permissions(app_config, verbosity=0)  # Django's own receiver runs after this one
        group.permissions.set(permissions())

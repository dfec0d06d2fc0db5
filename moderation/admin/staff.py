"""Accounts and their rights. Whoever can edit these can make a superuser, so only superusers can."""

from typing import Any

from django import forms
from django.contrib.auth import admin as auth
from django.contrib.auth.models import Group, Permission
from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import Player, User
from games.people.leaving import erase
from moderation import rights
from moderation.models import Act, Entry

from .base import Listing, moderator_of, tabs


class ForSuperusers(Listing):
    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return moderator_of(request).is_superuser

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission

    def has_module_permission(self, request: HttpRequest) -> bool:
        return False  # also asked on the sign-in page


class AccountForm(forms.ModelForm):  # type: ignore[type-arg]
    groups = forms.ModelMultipleChoiceField(
        Group.objects.all(), required=False, widget=forms.CheckboxSelectMultiple, label=_("Roles")
    )

    class Meta:
        model = User
        fields = ["is_staff", "groups", "is_superuser", "is_active"]
        labels = {
            "is_staff": _("Can open the moderation pages"),
            "is_superuser": _("Superuser: every right, over everyone"),
            "is_active": _("Can sign in"),
        }
        help_texts = dict.fromkeys(fields, "")

    def clean(self) -> None:
        if not all(self.cleaned_data.get(flag) for flag in ("is_staff", "is_superuser", "is_active")):
            self.instance.check_not_last_superuser()


class AccountAdmin(ForSuperusers, auth.UserAdmin):  # type: ignore[type-arg]
    title, icon = _("Accounts"), "key"
    search_fields, search_help_text = ["email", "username", "player__name"], _("An email or a name")
    list_select_related = ["player"]
    list_filter = [
        tabs(all=(_("Everyone"), Q), staff=(pgettext_lazy("accounts", "Staff"), lambda: Q(is_staff=True)))
    ]
    form = AccountForm
    fieldsets = [(None, {"fields": tuple(AccountForm.Meta.fields)})]

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False  # people sign up

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Their own goes from their account page, so that a superuser is always left."""
        return super().has_delete_permission(request, obj) and obj != request.user

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        return [], {}, set(), []  # the page says it in words

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        """As if they had asked for it themselves."""
        if player := Player.objects.filter(user=obj).first():
            erase(player)
        else:
            obj.delete()

    def note(self, request: HttpRequest, act: Act, row: User) -> None:
        """Their rights as they now stand. The email is not copied, since it must go with the account."""
        flags = [name for name in ("is_active", "is_staff", "is_superuser") if getattr(row, name)]
        detail = f"{self.opts.verbose_name} {row.pk}: {', '.join([*flags, *map(str, row.groups.all())])}"
        Entry.note(request.user, act, player=Player.objects.filter(user=row).first(), detail=detail)


class RightsField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Permission) -> str:
        return str(rights.RIGHTS[f"{obj.content_type.app_label}.{obj.codename}"])


class GroupForm(forms.ModelForm):  # type: ignore[type-arg]
    permissions = RightsField(
        rights.permissions(), required=False, widget=forms.CheckboxSelectMultiple, label=_("Rights")
    )

    class Meta:
        model = Group
        fields = ["name", "permissions"]


class GroupAdmin(ForSuperusers):
    title, icon, add_label = _("Roles"), "shield", _("Add a role")
    form = GroupForm

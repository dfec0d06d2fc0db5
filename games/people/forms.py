from allauth.account.forms import ReauthenticateForm
from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.models import Player


class _SureForm(forms.Form):
    sure = forms.BooleanField(error_messages={"required": _("Switch this on to confirm.")})


def deletion_form(player: Player, data: QueryDict | None) -> forms.Form:
    """Asks for the password, or for a plain yes from someone who has none."""
    if player.user and player.user.has_usable_password():
        form: forms.Form = ReauthenticateForm(data, user=player.user)
        return form
    return _SureForm(data)

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.names import clean_name

MAX_LETTERS = 40


class NameForm(forms.Form):
    name = forms.CharField(required=False, strip=False)

    def __init__(self, author: Player | None, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.author = author

    def clean_name(self) -> str:
        if self.author and self.author.is_muted:
            raise forms.ValidationError(_("You cannot choose a name while you are muted."))
        return clean_name(self.cleaned_data["name"], most=MAX_LETTERS)

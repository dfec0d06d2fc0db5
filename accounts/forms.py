from django import forms
from django.http import QueryDict

from .models import Player
from .names import AVATARS, clean_name


class IdentityForm(forms.Form):
    name = forms.CharField(required=False, strip=False)  # clean_name gives the reasons
    avatar = forms.ChoiceField(choices=AVATARS, required=False)

    def __init__(self, player: Player | None, data: QueryDict | None = None) -> None:
        super().__init__(data, initial={"name": player.name, "avatar": player.avatar} if player else None)
        self.player = player

    def clean_name(self) -> str:
        name = clean_name(self.cleaned_data["name"])
        if self.player:
            self.player.check_free_to_take(name)
        return name

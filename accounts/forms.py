from django import forms

from .names import AVATARS, clean_name


class IdentityForm(forms.Form):
    name = forms.CharField(required=False, strip=False)  # clean_name gives the reasons
    avatar = forms.ChoiceField(choices=AVATARS, required=False)

    def clean_name(self) -> str:
        return clean_name(self.cleaned_data["name"])

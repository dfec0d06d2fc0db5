from contextlib import suppress

from django import forms

from .sending import is_known_service


class SubscriptionForm(forms.Form):
    endpoint = forms.RegexField(r"^[!-~]+$", max_length=1000)
    p256dh = forms.RegexField(r"^B[A-Za-z0-9_-]{86}=?$")
    auth = forms.RegexField(r"^[A-Za-z0-9_-]{22}={0,2}$")

    def clean_endpoint(self) -> str:
        endpoint: str = self.cleaned_data["endpoint"]
        with suppress(ValueError):
            if is_known_service(endpoint):
                return endpoint
        raise forms.ValidationError("unknown push service")

from contextlib import suppress

from cryptography.hazmat.primitives.asymmetric import ec
from django import forms
from django.utils.http import urlsafe_base64_decode

from .sending import is_known_service


class SubscriptionForm(forms.Form):
    endpoint = forms.RegexField(r"^[!-~]+$", max_length=1000)
    p256dh = forms.RegexField(r"^B[A-Za-z0-9_-]{86}=?$")
    auth = forms.RegexField(r"^[A-Za-z0-9_-]{22}={0,2}$")

    def clean_p256dh(self) -> str:
        key: str = self.cleaned_data["p256dh"]
        try:
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_base64_decode(key))
        except ValueError as error:
            raise forms.ValidationError("not a key") from error
        return key

    def clean_endpoint(self) -> str:
        endpoint: str = self.cleaned_data["endpoint"]
        with suppress(ValueError):
            if is_known_service(endpoint):
                return endpoint
        raise forms.ValidationError("unknown push service")

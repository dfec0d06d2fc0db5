from typing import Any

from allauth.account.models import EmailAddress

from .models import User


def addresses_of(user: User) -> list[dict[str, Any]]:
    """The account's email, then any that it is changing to, each with whether it is confirmed."""
    known = EmailAddress.objects.filter(user=user).order_by("-verified", "pk").values("email", "verified")
    return list(known) or [{"email": user.email, "verified": False}]  # allauth has not met a new superuser


def pending_changes_to(email: str) -> Any:
    """Unconfirmed claims by accounts that have a confirmed email. Being perhaps typos, they open nothing."""
    return EmailAddress.objects.filter(email=email.lower(), verified=False, user__emailaddress__verified=True)

"""Who has an email address. Until it is confirmed it is only a name to sign in by, and may be shared."""

from typing import Any

from allauth.account.models import EmailAddress
from django.db.models import Exists, OuterRef, Q, QuerySet

from .models import User

#: Signing in tries the password on each of them, at a third of a second.
MOST_SHARING = 5


def addresses_of(user: User) -> list[dict[str, Any]]:
    """The account's email, then any that it is changing to, each with whether it is confirmed."""
    known = EmailAddress.objects.filter(user=user).order_by("-verified", "pk").values("email", "verified")
    return list(known) or [{"email": user.email, "verified": False}]  # allauth has not met a new superuser


def holders_of(email: str) -> QuerySet[User]:
    """The account that has confirmed it first, then the oldest."""
    addresses = EmailAddress.objects.filter(email=email.lower())
    users = User.objects.filter(Q(email=email.lower()) | Q(pk__in=addresses.values("user")))
    confirmed = Exists(addresses.filter(user=OuterRef("pk"), verified=True))
    return users.order_by(confirmed.desc(), "pk") if email else users.none()


def owner_of(email: str) -> User | None:
    return User.objects.filter(emailaddress__email=email.lower(), emailaddress__verified=True).first()


def unconfirmed(email: str) -> Any:
    return EmailAddress.objects.filter(email=email.lower(), verified=False).order_by("pk")

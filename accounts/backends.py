from typing import Any

from allauth.account import auth_backends as allauth

from .addresses import holders_of


class AuthenticationBackend(allauth.AuthenticationBackend):  # type: ignore[misc]
    def _authenticate_by_email(self, email: str, password: str) -> Any:
        """allauth's own would lock an account out once another has confirmed the same address."""
        return next((user for user in holders_of(email) if self._check_password(user, password)), None)

from typing import Any

from allauth.account import auth_backends as allauth

from .addresses import holders_of
from .models import User
from .signing_in import join_accounts


class AuthenticationBackend(allauth.AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> User | None:
        """With the player, which every page and socket asks for next."""
        return User.objects.select_related("player").filter(pk=user_id, is_active=True).first()

    def _authenticate_by_email(self, email: str, password: str) -> Any:
        """allauth's own would lock an account out once another has confirmed the same address."""
        opened = [user for user in holders_of(email) if self._check_password(user, password)]
        twins = [user for user in opened if user.email == email.lower()]
        return join_accounts(twins) if len(twins) > 1 else next(iter(opened), None)

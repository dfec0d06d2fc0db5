"""What allauth says, in our words, since its own Arabic has gaps."""

from django.utils.translation import gettext_lazy as _

_WRONG_PASSWORD = _("That is not your password.")
_EMAIL_TAKEN = _("That email already has an account. Sign in to it, or reset its password.")
_PASSWORD_SAVED = _("Your new password is saved.")

#: By the code of allauth's or Django's error.
ERRORS = {
    "duplicate_email": _("That is already your email."),
    "email_password_mismatch": _("That email and password do not match."),
    "email_taken": _EMAIL_TAKEN,
    "enter_current_password": _WRONG_PASSWORD,
    "incorrect_password": _WRONG_PASSWORD,
    "password_too_common": _("That password is too easy to guess."),
    "password_too_short": _("A password needs at least 8 characters."),
    "too_many_login_attempts": _("Too many wrong passwords. Wait five minutes, then try again."),
}

#: By the name of allauth's message. The rest say nothing that the next page does not show.
NOTICES = {
    "email_confirmation_failed": _EMAIL_TAKEN,
    "email_confirmed": _("Your email is confirmed."),
    "logged_in": _("You are signed in."),
    "logged_out": _("You are signed out."),
    "password_changed": _PASSWORD_SAVED,
    "password_set": _PASSWORD_SAVED,
}

import secrets


def new_slug() -> str:
    """An address that cannot be guessed, without letters that look alike."""
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(12))

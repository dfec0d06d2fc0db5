from django.dispatch import Signal

#: Sent with `player` when a name or avatar has changed, so that open tables can show it.
identity_changed = Signal()

from django.dispatch import Signal

#: Sent with `player` when a name or avatar has changed, so that open tables can show it.
identity_changed = Signal()

#: Sent with `player_id` when a session that was this player may no longer be, so that sockets check again.
sessions_changed = Signal()

#: Sent with `guest` and `player` inside a transaction. The receiver gives the player all that the guest had,
#: and deletes the guest.
guest_claimed = Signal()
#: Sent with `player` when a guest has become a new account's player.
signed_up = Signal()

from django.db import transaction

from accounts.models import Player
from games.core.player_data import PlayerData, register_player_data
from games.core.stored import Json

from .friendship import friends_of, is_blocked
from .models import Hidden, Invitation, Request


@register_player_data
class Friends(PlayerData):
    models = (Request, Hidden, Invitation)
    keeps_guests = (Request,)

    def merge(self, guest: Player, player: Player) -> None:
        def as_account(pk: int) -> int:
            return player.pk if pk == guest.pk else pk

        for request in guest.friend_requests.all() | guest.asked_by.all():
            one, other = as_account(request.player_id), as_account(request.other_id)
            if one != other and not is_blocked(one, other):
                declined = {"is_declined": request.is_declined}
                Request.objects.get_or_create(player_id=one, other_id=other, defaults=declined)
        if Hidden.objects.filter(player=guest).exists():
            Hidden.objects.get_or_create(player=player)
        for own, far in (("player", "inviter"), ("inviter", "player")):
            theirs = Invitation.objects.filter(**{own: player}).values(far)
            movable = Invitation.objects.filter(**{own: guest, f"{far}__in": friends_of(player.pk)})
            movable.exclude(**{f"{far}__in": theirs}).update(**{own: player})

    def export(self, player: Player) -> Json:
        friends = friends_of(player.pk)
        asked = Player.objects.filter(asked_by__player=player).exclude(pk__in=friends)
        asking = Player.objects.filter(friend_requests__other=player).exclude(pk__in=friends)
        return {
            "friends": list(friends.values("slug", "name")),
            "friend_requests_sent": list(asked.values("slug", "name")),
            "friend_requests_received": list(asking.values("slug", "name")),
            "invitations": list(player.invitations.values("inviter__name", "sent_at")),
            "invitations_sent": list(
                Invitation.objects.filter(inviter=player).values("player__name", "sent_at")
            ),
            "appears_offline": Hidden.objects.filter(player=player).exists(),
        }

    def leave(self, player: Player) -> None:
        # After the commit, since a table is locked before its invitations.
        transaction.on_commit(Invitation.objects.filter(inviter=player.pk).delete, robust=True)

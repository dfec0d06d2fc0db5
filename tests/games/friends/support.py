from games.friends.models import Request
from tests.support.tables import new_player


def befriend(one=None, other=None):
    one, other = one or new_player("Fahad"), other or new_player("Noura")
    Request.objects.bulk_create([Request(player=one, other=other), Request(player=other, other=one)])
    return one, other

"""Finished matches written straight into the log, and every figure read back out."""

from django.utils import timezone

from accounts.models import Player, User
from engine.rules import CLASSIC, DECK, Contract, Result, Takings
from games.core.stored import dump_result, dump_rules
from games.models import Hand, MadeBy, Match, Move, Participant
from games.stats.counting import count_finished
from games.stats.models import Career, Partnership, PlayerResult, Rating
from games.stats.recounting import recount_players
from tests.support.tables import CAST, new_player

HAND_MOVES = 36


def registered(name="Stranger", avatar="palm"):
    player = new_player(name, avatar)
    player.user = User.objects.create(username=player.slug)
    player.save()
    return player


def four(make=new_player):
    return [make(*identity) for identity in CAST]


def bought(game, buyer, winner, **takings):
    return Result("played", (0, 0), winner, Takings(Contract(game, buyer), (0, 0), **takings))


def log_match(
    players, winner=0, *, results=(), left=(), joined=(), turns=(), deck=DECK, group=None, **fields
):
    """`players` are by seat, with None for a bot.

    `left` maps a seat to the seq at which its first player left, `joined` lists (seat, player, seq), and
    `turns` lists (seat, made_by) from seq 0.
    """
    fields.setdefault("finished_at", timezone.now())
    fields.setdefault("matchmade", fields.get("rated", False))
    match = Match.objects.create(
        rules=dump_rules(CLASSIC), winner=winner, mode="quick" if fields["matchmade"] else "casual", **fields
    )
    if group:
        group.matches.create(match=match)
    for seat, player in enumerate(players):
        if player:
            match.participants.create(seat=seat, player=player, left_at_seq=dict(left).get(seat))
    for seat, player, seq in joined:
        match.participants.create(seat=seat, player=player, first_seq=seq)
    hands = Hand.objects.bulk_create(
        Hand(
            match=match,
            number=n + 1,
            dealer=0,
            deck=" ".join(deck),
            first_seq=n * HAND_MOVES,
            result=result and dump_result(result),
        )
        for n, result in enumerate([*results, None])
    )
    made_at = fields["finished_at"] or timezone.now()
    Move.objects.bulk_create(
        Move(match=match, hand=hands[0], seq=seq, seat=seat, token="pass", made_by=made_by, made_at=made_at)
        for seq, (seat, made_by) in enumerate(turns)
    )
    return match


def counted(*args, **kwargs):
    match = log_match(*args, **kwargs)
    count_finished()
    return match


def missed(seat, times, made_by=MadeBy.BOT):
    return [(seat, made_by)] * times


def outcomes(match):
    results = PlayerResult.objects.filter(participant__match=match).order_by(
        "participant__seat", "participant"
    )
    return " ".join(results.values_list("outcome", flat=True))


def career(player, against_bots=False):
    return Career.objects.filter(player=player, against_bots=against_bots).first() or Career()


def play_feats(player):
    """A career's feats, without its luck."""
    return {feat: times for feat, times in career(player).feats.items() if not feat.startswith("dealt:")}


def move_rows(guest, account):
    """The plainest merge, which may leave one player in a match twice."""
    Participant.objects.filter(player=guest).update(player=account)
    Player.objects.filter(pk=guest.pk).delete()
    recount_players([account.pk])


def every_figure():
    def rows(model):
        names = [field.attname for field in model._meta.fields if field.name != "id"]
        return list(model.objects.order_by(*(name for name in names if name != "feats")).values(*names))

    return {model.__name__: rows(model) for model in (PlayerResult, Career, Partnership, Rating)}

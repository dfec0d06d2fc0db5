"""Cards, decks and random hands for tests, of the engine and of the site."""

from engine.rules import DECK, SEATS, Hand, Refusal
from engine.rules.deal import Deal
from engine.rules.tricks import Trick, duty

FACE_UP = 20  # its place in the deck
SCORES = [(0, 0), (40, 62), (101, 100), (30, 140), (120, 130)]  # some allow a Sun to be doubled


def cards(text):
    """`cards("JH 9H AS TS")`"""
    named = tuple(text.split())
    assert set(named) <= set(DECK), f"not all cards: {text}"
    return named


def deck_for(dealer, face_up, taker, hands):
    """A deck that gives seats chosen cards: `{0: "JH 9H AS TS 7C KD"}`, first five first.

    The taker's text may name the face-up card, after its first five, or leave it out. Cards that
    nobody names fill the other places, mixed so that they seldom make a project.
    """
    chosen = {FACE_UP: face_up}
    for seat, text in hands.items():
        places = [place for place in _places(dealer, taker)[seat] if place != FACE_UP]
        named = [card for card in cards(text) if (seat, card) != (taker, face_up)]
        assert len(named) <= len(places), f"too many cards for seat {seat}"
        chosen.update(zip(places, named, strict=False))
    assert len(set(chosen.values())) == len(chosen), "a card is named twice"
    mixed = (DECK[place * 11 % 32] for place in range(32))
    spare = (card for card in mixed if card not in chosen.values())
    return [chosen.get(place) or next(spare) for place in range(32)]


def random_hand(rng, rules, dealer=None, score=None):
    """Each state of a hand played at random, from the deal to the result.

    Left to chance, nearly every hand would be a Sun at the first call. So each table has a temper
    of its own, and a seat is now and then dealt a Kawesh.
    """
    dealer = rng.choice(SEATS) if dealer is None else dealer
    if rng.random() < 0.2:
        weak = rng.sample([card for card in DECK if card[0] in "789"], 5)
        rest = rng.sample([card for card in DECK if card not in weak], 27)
        places = _places(dealer, None)[rng.choice(SEATS)]
        deck = [(weak if place in places else rest).pop() for place in range(32)]
    else:
        deck = rng.sample(DECK, 32)
    hand = Hand.dealt(rules, dealer, deck, score or rng.choice(SCORES))
    weights = {"pass": rng.choice([3, 10, 25]), "hokm": 3, "sun": 0.5, "ashkal": 1, "kawesh": 0.5}
    weights |= {"qayd": rng.choice([0.001, 0.02]), "sawa": 1, "declare": 30} if rules.free_play else {}
    raising = weights["pass"] * rng.choice([0.1, 0.5, 2])
    yield hand
    while not hand.result:
        moves = [(seat, move) for seat in SEATS for move in hand.legal(seat)]
        likely = [weights.get(move.partition(":")[0], raising) for _, move in moves]
        hand = hand.after(*rng.choices(moves, likely)[0])
        yield hand


def redealt(hand, seat, rng, tries=60):
    """The same moves and announcements, with the cards hidden from `seat` lying differently.

    None if no such deal is found. What a seat may know is worked out here from the rules of the
    table, and not from `seat_view`, so that the two can be checked against each other.
    """
    taker = hand.calls.contract.taker if hand.projects else None
    places, public = _places(hand.deal.dealer, taker), _said_aloud(hand)
    owners = {place: owner for owner in SEATS for place in places[owner]}
    seen = {move for _, move in hand.moves} | {card for project in public["shown"] for card in project}
    deck = list(hand.deal.deck)
    hidden = [p for p in range(32) if p != FACE_UP and owners.get(p) != seat and deck[p] not in seen]
    if len({owners.get(place) for place in hidden}) < 2:
        return None

    for attempt in range(tries):
        # Swap less and less, since announcements may pin most of the cards.
        deck = list(hand.deal.deck)
        for _ in range(max(1, 32 >> attempt // 2)):
            a, b = rng.sample(hidden, 2)
            if _could_hold(hand, owners.get(a), deck[b]) and _could_hold(hand, owners.get(b), deck[a]):
                deck[a], deck[b] = deck[b], deck[a]
        other = Hand.dealt(hand.rules, hand.deal.dealer, deck, hand.calls.score)
        try:
            for move in hand.moves:
                other = other.after(*move)
        except Refusal:
            continue
        if _said_aloud(other) == public and list(map(set, other.held)) != list(map(set, hand.held)):
            return other
    return None


def _places(dealer, taker):
    """Where in the deck each seat's cards lie: five while there is no taker, then eight."""
    deal = Deal(dealer, tuple(range(32)))
    return deal.first_five() if taker is None else deal.all_eight(taker)


def _could_hold(hand, seat, card):
    """A quick filter for swaps: would holding `card` have made one of the seat's plays illegal?"""
    return hand.rules.free_play or all(
        played in duty(hand.rules, hand.calls.contract, before, (played, card))[0]
        for trick in (*hand.tricks, hand.trick or Trick(0))
        for place, (player, played) in enumerate(trick.plays())
        if player == seat
        for before in [trick._replace(cards=trick.cards[:place])]
    )


def _said_aloud(hand):
    """What the table has been told, beyond the moves themselves."""
    if hand.projects is None:
        return {"shown": []}
    trump = hand.calls.contract.trump
    played = {move for _, move in hand.moves}
    has_played = {seat for seat, move in hand.moves if move in (*DECK, "declare")}
    return {
        "kinds": {seat: [project.kind for project in hand.projects.held[seat]] for seat in has_played},
        "shown": [project.cards for projects in hand.projects.counted for project in projects if hand.tricks],
        "baloot": hand.projects.baloot if {f"K{trump}", f"Q{trump}"} <= played else None,
    }

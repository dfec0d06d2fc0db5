import json
import subprocess
import sys
from copy import deepcopy

import pytest

from engine.fair import CHAIN, Contribution, Shuffle, commit_to, key_before, verify
from engine.fair.command import main
from engine.record import Fault, replay
from engine.rules import DECK

from .samples import altered, proved_record

RECORD = proved_record()
LONG = proved_record(CHAIN + 2, played=0)


def changed(path, value, record=RECORD):
    """The record with the value at a path such as "hands 0 key" replaced, or passed through a function."""
    record = place = deepcopy(record)
    *steps, last = (int(step) if step.isdigit() else step for step in path.split())
    for step in steps:
        place = place[step]
    place[last] = value(place[last]) if callable(value) else value
    return record


def fault(record):
    with pytest.raises(Fault) as raised:
        verify(record)
    return raised.value.hand, str(raised.value)


@pytest.fixture
def run(tmp_path, capsys):
    def run(contents, *options):
        file = tmp_path / "match.json"
        file.write_bytes(contents if isinstance(contents, bytes) else json.dumps(contents).encode())
        return main([str(file), *options]), capsys.readouterr().out

    return run


def test_a_proved_record_verifies_and_still_replays():
    assert (verify(RECORD).hands, len(replay(RECORD).results)) == (3, 3)
    assert len(verify(LONG).shuffles) == 2


@pytest.mark.parametrize("hand", [1, 2, 3])
def test_changing_any_one_card_names_the_hand(hand):
    deck = RECORD["hands"][hand - 1]["deck"].split()
    for place, card in enumerate(deck):
        other = DECK[DECK.index(card) - 1]
        swapped = [{card: other, other: card}.get(one, one) for one in deck]
        number, message = fault(changed(f"hands {hand - 1} deck", " ".join(swapped)))
        assert (number, f"card {min(place, deck.index(other)) + 1} is" in message) == (hand, True)
        assert fault(changed(f"hands {hand - 1} deck", " ".join(deck).replace(card, other)))[0] == hand


@pytest.mark.parametrize(("record", "hand"), [(RECORD, 1), (RECORD, 3), (LONG, CHAIN), (LONG, CHAIN + 1)])
def test_so_does_changing_a_key(record, hand):
    assert fault(changed(f"hands {hand - 1} key", altered, record)) == (
        hand,
        "the key is not the one that the server committed to",
    )


@pytest.mark.parametrize(("record", "shuffle"), [(RECORD, 0), (LONG, 1)])
@pytest.mark.parametrize(
    ("path", "value", "says"),
    [
        ("commitment", altered, "the key is not"),
        ("contributions 0 randomness", altered, "seat 0's randomness is not what it committed to"),
        ("contributions 3 commitment", altered, "seat 3's randomness is not"),
        ("contributions 3 commitment", None, "seat 3's randomness is not"),
        ("contributions 0 randomness", None, "the deck does not follow"),
        ("contributions 1 commitment", altered, "the deck does not follow"),
        (
            "contributions 2",
            {"seat": 2, "commitment": commit_to("0" * 64), "randomness": "0" * 64},
            "the deck",
        ),
        ("contributions", lambda given: given[:2] + given[3:], "the deck does not follow"),
        ("contributions 2 seat", 1, "only once"),
        ("contributions 2 seat", "2", "must be a seat"),
        ("contributions 0 randomness", "abc", "must be 64 digits"),
        ("contributions", {}, "must be a list"),
    ],
)
def test_a_changed_contribution_names_the_first_hand_that_it_shuffles(record, shuffle, path, value, says):
    hand, message = fault(changed(f"proof shuffles {shuffle} {path}", value, record))
    assert hand == shuffle * CHAIN + 1
    assert says in message


def test_nor_can_a_hand_be_skipped_or_a_dealer_chosen_or_a_shuffle_added():
    assert fault(changed("hands", lambda hands: [hands[0], hands[2]]))[0] == 2
    assert "the first dealer" in fault(changed("hands 0 dealer", lambda seat: (seat + 1) % 4))[1]
    assert fault(changed("hands 2 dealer", lambda seat: (seat + 1) % 4))[0] == 3
    assert fault(changed("proof shuffles", lambda shuffles: shuffles[:1], LONG))[0] == CHAIN + 1
    assert "2 shuffles" in fault(changed("proof shuffles", lambda shuffles: shuffles * 2))[1]


@pytest.mark.parametrize(
    ("path", "value", "says"),
    [
        ("proof", None, "this record has no proof"),
        ("proof", [], "must be a JSON object"),
        ("proof scheme", "baloot-fair/2", "is unknown"),
        ("hands", [], "no hand to check"),
        ("hands 1", lambda hand: {**hand, "key": 7}, "hand 2: the key must be 64 digits"),
        ("hands 1", lambda hand: {name: hand[name] for name in ("dealer", "deck", "moves")}, 'its "key"'),
    ],
)
def test_what_cannot_be_checked_is_never_called_verified(run, path, value, says):
    status, printed = run(changed(path, value))
    assert (status, says in printed, printed.splitlines()[-1]) == (1, True, "NOT VERIFIED.")


def test_the_report_shows_what_to_compare_and_who_is_missing(run):
    (shuffle,) = verify(RECORD).shuffles
    status, printed = run(RECORD)
    assert (status, printed.splitlines()[2]) == (0, "Hands 1 to 3")
    assert all(code in printed for code in (shuffle.commitment, shuffle.mix))
    assert "Seat 1's randomness  missing: committed, but not revealed" in printed


@pytest.mark.parametrize("seats", [[0], [0, 1, 2, 3]], ids=["against the bots", "among people"])
def test_decks_that_the_server_alone_chose_are_not_called_verified(run, seats):
    given = tuple(map(Contribution, seats))
    record = proved_record(shuffle_of=lambda secret: Shuffle(key_before(secret, CHAIN), given))
    status, printed = run(record)
    assert (status, "NOT PROVED" in printed, "verified" in printed) == (3, True, False)
    report = json.loads(run(record, "--json")[1])
    assert (report["verified"], report["hands"]) == (0, 3)
    assert run("\n".join(map(json.dumps, [changed("proof", None), record])).encode())[0] == 1


def test_many_records_give_a_line_of_json_each(run):
    records = [changed("hands 1 key", altered), RECORD]
    status, printed = run("\n".join(map(json.dumps, records)).encode(), "--json")
    bad, good = map(json.loads, printed.splitlines())
    assert (status, bad["error"]["hand"], good["verified"]) == (1, 2, 3)
    assert (good["shuffles"][0]["contributed"], good["shuffles"][0]["missing"]) == ([0, 3], [1, 2])


def test_a_typed_and_resaved_record_reads_the_same(run):
    def in_groups(key):
        return " ".join(key[at : at + 4] for at in range(0, 64, 4)).upper().replace("1", "١")

    typed = changed("hands 0 key", in_groups)
    typed = changed("proof shuffles 0 contributions", lambda given: given[::-1], typed)
    text = json.dumps(typed, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert run(text.encode("utf-16")) == run(RECORD)


def test_the_command_needs_no_django_and_reports_an_unreadable_file(tmp_path):
    code = "import sys; sys.modules['django'] = None; from baloot_site.cli import main; sys.exit(main())"
    command = [sys.executable, "-c", code, "verify"]
    assert (
        subprocess.run([*command, "-"], input=json.dumps(RECORD).encode(), capture_output=True).returncode
        == 0
    )
    missing = subprocess.run([*command, tmp_path / "none"], capture_output=True, text=True)
    assert (missing.returncode, missing.stderr[:26]) == (2, "baloot verify: cannot read")

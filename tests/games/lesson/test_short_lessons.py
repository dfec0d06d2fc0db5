import pytest

from accounts.signing_in import claim
from engine.bots import Level, choose, load_core
from engine.bots.signals import Signal, signals
from engine.rules import CLASSIC, DECK, MAJLIS, Contract, Hand, Takings, Trick, score_hand, seat_view
from engine.rules.projects import best_projects, find_projects
from engine.rules.qayd import judge_sawa
from engine.rules.tricks import duty
from games.lesson.short_lessons import FACE_UP, HELD, LESSONS, OURS, THEIRS, TRICK
from games.models import Table
from tests.support.accounts import register
from tests.support.tables import new_player

HOKM = Contract("hokm", buyer=0, trump="H")


def view_of(step, rules, seat, calls):
    """With the step's five cards in `seat`, after some calls."""
    held, face_up = step.cards[HELD].split(), step.cards[FACE_UP]
    deck = [card for card in DECK if card not in (*held, face_up)]
    for place, card in zip(
        (3 * seat, 3 * seat + 1, 3 * seat + 2, 12 + 2 * seat, 13 + 2 * seat, 20),
        (*held, face_up),
        strict=True,
    ):
        deck.insert(place, card)
    hand = Hand.dealt(rules, 3, deck)
    for call in calls.split():
        hand = hand.after(hand.turn, call)
    return seat_view(hand, seat)


@pytest.mark.parametrize(
    ("name", "number", "seat", "calls"),
    [
        ("buying", 0, 0, ""),
        ("buying", 1, 0, ""),
        ("buying", 2, 0, ""),
        ("doubling", 0, 1, "hokm pass pass pass hokm:S"),
        ("doubling", 2, 3, "pass pass pass"),
    ],
)
def test_each_call_is_the_expert_s(name, number, seat, calls):
    load_core()
    step = LESSONS[name].steps[number]
    view = view_of(step, LESSONS[name].rules, seat, calls)
    assert choose(view, Level.EXPERT, seed=0).removesuffix(":locked") == step.answer


def test_the_sums_are_the_engine_s():
    run, contest, failed = LESSONS["projects"].steps
    assert [project.kind for project in best_projects(run.cards[HELD].split(), None)] == [run.answer]
    held = (tuple(contest.cards[OURS].split()), tuple(contest.cards[THEIRS].split()), (), ())
    assert len(find_projects(CLASSIC, held, 3, "H", range(4)).counted[0]) == int(contest.answer)
    assert score_hand(CLASSIC, Takings(HOKM, (70, 92))).points[1] == int(failed.answer)
    doubled = score_hand(MAJLIS, Takings(HOKM._replace(level=2), (90, 72)))
    assert doubled.points[0] == int(LESSONS["doubling"].steps[1].answer)


def test_the_signals_are_those_that_the_expert_reads():
    def said(*discards):
        return signals([Trick(0, ("AS", "7S", card, "8S")) for card in discards], 2, None)

    tahreeb, asking, barqiya = LESSONS["signals"].steps
    assert said(tahreeb.answer) == {"D": Signal.REFUSES}
    assert said("7C", "JC") == {asking.answer[1]: Signal.ASKS}
    assert said(barqiya.answer) == {"D": Signal.ASKS}


def test_the_fouls_are_the_engine_s():
    cut, _qayd, _sawa = LESSONS["free-play"].steps
    assert duty(MAJLIS, HOKM, Trick(3, (cut.cards[TRICK],)), cut.cards[HELD].split())[0] == [cut.answer]
    assert judge_sawa(HOKM, (("AC", "TC"), ("7H", "9D"), ("KC", "8C"), ("QD", "JS")), 0).foul


@pytest.mark.parametrize("name", LESSONS)
def test_each_question_has_one_right_choice(client_for, name):
    assert client_for().get(f"/learn/{name}/").text.count("data-right") == len(LESSONS[name].steps)


def test_a_lesson_leads_to_a_match_by_its_rules(client_for):
    client_for().post("/learn/free-play/", {"try": ""})
    assert Table.objects.get().match.rules["free_play"]


def test_finished_lessons_follow_a_guest(client_for):
    guest, account = new_player(), register()
    for player, name in ((guest, "buying"), (guest, "signals"), (account, "buying")):
        answers = {f"step-{n}": step.answer for n, step in enumerate(LESSONS[name].steps, 1)}
        client_for(player).post(f"/learn/{name}/", answers)
    client_for(guest).post("/learn/free-play/")  # skipped
    claim(guest.pk, account.user)
    assert client_for(account).get("/learn/").text.count("data-done") == 2
    assert client_for(account).get("/me/data.json").json()["lessons"] == ["buying", "signals"]

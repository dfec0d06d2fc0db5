from datetime import time, timedelta
from io import BytesIO

import pytest
from django.utils import timezone
from PIL import Image

from accounts.signing_in import claim
from games.core.alerts import alert_for
from games.core.declined import Declined
from games.cups import entering, running
from games.cups.draw import draw
from games.cups.jobs import run_cups, tend_cups
from games.cups.models import Cup, Stage, State
from games.people.leaving import erase
from games.scorekeeper import writing
from games.tables import matches, seating, votes
from moderation.models import Report
from tests.support.accounts import player_of, register
from tests.support.tables import new_player

from .support import called, come, open_cup, started_cup, wait, win

pytestmark = pytest.mark.usefixtures("clock")
CHOICES = {"do": "set-up", "best_of": 1, "final_best_of": 1, "pool_size": 0}


@pytest.fixture
def organise(client_for):
    def organise(cup, do, **form):
        page = client_for(cup.organiser).post(
            f"{cup.get_absolute_url()}organise/", form | {"do": do}, follow=True
        )
        cup.refresh_from_db()
        return page.text

    return organise


def test_one_person_makes_enters_and_starts_a_cup_among_bots(client_for):
    link = (client := client_for()).post("/tournaments/").url
    for _ in range(2):
        client.post(f"{link}enter/")
        client.post(f"{link}organise/", {"do": "start"})
    cup, me = Cup.objects.get(), player_of(client)
    (tie,) = called(cup)
    assert (cup.pairs.count(), alert_for(me.pk).accept.hook) == (4, "go-to-match")
    assert client.post(alert_for(me.pk).accept.address).url == tie.table.get_absolute_url()
    while ties := called(cup):
        assert "play-match" in client.get(link).text
        win(ties[0], ties[0].sides.index(me.cup_entries.get().pair_id))
    page = client.get(link)
    assert "data-champion" in page.text
    assert Image.open(BytesIO(client.get(page.context["picture"]).content)).size == (1200, 630)
    profile = client_for().get(f"/p/{me.slug}/").text
    assert "data-cups-won" in profile
    assert cup.slug not in profile


def test_a_pair_enters_by_its_link_and_stays_together(client_for):
    cup, one, other, late = open_cup(4), client_for(), client_for(), client_for()
    link = one.post(f"{cup.get_absolute_url()}enter/", {"do": "with-partner"}).url
    other.post(link, {"name": "Majid"})
    assert "no longer open" in late.post(link, follow=True).text
    with running.changing(cup.pk) as cup:
        draw(cup)
    assert [e.player for e in player_of(one).cup_entries.get().pair.entrants.all()] == [
        player_of(one),
        player_of(other),
    ]


def test_a_full_cup_says_so(monkeypatch):
    monkeypatch.setattr(entering, "MOST_PAIRS", 2)
    with pytest.raises(Declined):
        entering.enter(open_cup(4).pk, new_player().pk)


def test_only_the_organiser_organises_and_a_refused_form_is_kept(organise, client_for):
    cup = open_cup(3, allows_bots=False)
    client_for(new_player()).post(f"{cup.get_absolute_url()}organise/", {"do": "cancel"})
    assert "two pairs at least" in organise(cup, "start")
    page = organise(cup, **CHOICES | {"best_of": 5, "name": "رمضان", "at": "2001-01-01T20:00Z"})
    assert all(kept in page for kept in ("next 60 days", "رمضان", 'name="best_of" value="5" checked'))
    assert (cup.stage, cup.best_of, cup.pairs.count()) == (Stage.OPEN, 1, 0)


@pytest.mark.parametrize(
    ("allows_bots", "there", "outcome"),
    [
        (False, [0, 2, 1], (State.WALKOVER, 0)),
        (False, [0, 1], (State.VOID, None)),
        (True, [1], (State.WALKOVER, 1)),
        (True, [0, 1], (State.PLAYING, None)),
    ],
)
def test_after_five_minutes(clock, allows_bots, there, outcome):
    tie, _other = called(cup := started_cup(8, allows_bots=allows_bots))
    come(tie, there)
    wait(clock, cup, minutes=4)
    assert tie in called(cup)
    wait(clock, cup, minutes=1)
    tie.refresh_from_db()
    assert (tie.state, tie.winner) == outcome


def test_when_both_pairs_stay_away_the_next_round_has_a_bye(clock):
    tie, _absent = called(cup := started_cup(8))
    win(tie, 1)
    wait(clock, cup, minutes=5)
    assert (cup.champion_id, cup.ties.last().state) == (tie.pair_1_id, State.BYE)


def test_a_hold_pauses_matches_and_stops_the_wait(clock, organise):
    playing, waiting = called(cup := started_cup(8))
    come(playing)
    assert "Everything is held" in organise(cup, "hold")
    wait(clock, cup, minutes=45)
    playing.table.refresh_from_db()
    assert (playing.table.paused_at, called(cup)) == (timezone.now(), [waiting])
    organise(cup, "resume")
    wait(clock, cup, minutes=4)
    playing.table.refresh_from_db()
    assert (playing.table.paused_at, called(cup)) == (None, [waiting])


def test_a_round_waits_for_its_time_and_the_final_is_longer(clock, organise):
    cup = started_cup(8, final_best_of=3)
    organise(cup, "time:1", at=(timezone.now() + timedelta(days=1)).isoformat())
    for tie in called(cup):
        win(tie, 0)
    assert not called(cup)
    wait(clock, cup, days=1)
    (final,) = called(cup)
    for team in (0, 1, 1):
        assert cup.stage == Stage.RUNNING
        win(final, team)
        wait(clock, cup, seconds=20)
    assert cup.champion_id == final.pair_1_id


def test_a_result_is_corrected_until_the_next_match_has_begun(organise):
    first, second = called(cup := started_cup(8))
    for tie in (first, second):
        win(tie, 0)
    assert "A result was awarded" in organise(cup, f"award:{first.pk}:1")
    (final,) = called(cup)
    assert final.sides == (first.pair_1_id, second.pair_0_id)
    come(final)
    assert "this result stands" in organise(cup, f"award:{first.pk}:0")


def test_a_reserve_replaces_someone_who_has_not_come(organise):
    tie, _other = called(cup := started_cup(8))
    come(tie, [0, 1, 3])
    entering.enter(cup.pk, (reserve := new_player()).pk)
    organise(cup, "replace", place=f"{tie.pair_0_id}:1", reserve=reserve.cup_entries.get().pk)
    come(tie, [2])
    assert (tie.state, tie.table.seats.get(number=2).player) == (State.PLAYING, reserve)


def test_mid_match_one_who_withdraws_leaves_a_bot_and_two_lose(client_for):
    tie, _other = called(cup := started_cup(8))
    come(tie)
    for seat, state in ((0, State.PLAYING), (2, State.WALKOVER)):
        client_for(tie.table.seats.get(number=seat).player).post(
            f"{cup.get_absolute_url()}enter/", {"do": "withdraw"}
        )
        with pytest.raises(Declined):
            seating.sit(tie.table_id, new_player().pk, seat)
        tie.refresh_from_db()
        assert tie.state == state
    assert tie.winner == 1


def test_players_cannot_start_or_repeat_a_cup_s_match():
    tie, _other = called(started_cup(8))
    player = tie.table.seats.first().player_id
    with pytest.raises(Declined):
        matches.start(tie.table_id, player)
    win(tie, 0)
    with pytest.raises(Declined):
        votes.vote(tie.table_id, player, votes.Vote.REMATCH)


def test_someone_in_two_cups_is_called_to_one_at_a_time():
    (tie,) = called(started_cup(4, allows_bots=False))
    second = open_cup(3, allows_bots=False)
    entering.enter(second.pk, tie.table.seats.first().player_id)
    with running.changing(second.pk) as second:
        draw(second)
    assert not called(second)
    win(tie, 0)
    run_cups.run()
    assert called(second)


def test_a_place_follows_a_guest_and_a_cup_outlives_its_organiser(client_for):
    tie, _other = called(cup := started_cup(8))
    claim(tie.table.seats.first().player_id, (account := register()).user)
    assert "play-match" in client_for(account).get(cup.get_absolute_url()).text
    assert client_for(account).get("/me/data.json").json()["cups_entered"][0]["slug"] == cup.slug
    erase(cup.organiser)
    assert Cup.objects.get().organiser == cup.entrants.first().player


def test_a_cup_with_real_cards_fills_from_its_sheets(organise, django_capture_on_commit_callbacks):
    def write(change, *how):
        with django_capture_on_commit_callbacks(execute=True):
            change(*how)
        cup.refresh_from_db()

    cup = open_cup(0)
    assert "Two pairs have" in organise(cup, **CHOICES, real_cards="on", names="Ali\n ALI")
    organise(cup, **CHOICES, real_cards="on", names=" فهد وسعد \r\n\r\n<b>B</b>\nC")
    assert "&lt;b&gt;B" in organise(cup, "start")
    (tie,) = called(cup)
    write(writing.add_hand, tie.sheet, "a", (152, 0))
    write(writing.correct, tie.sheet, "a", (0, 152))
    (final,) = called(cup)
    assert tie.pair_1.name in final.sheet.names
    write(writing.add_hand, final.sheet, "b", (152, 0))
    write(writing.undo, tie.sheet, "a")  # too late
    assert cup.champion_id == final.pair_0_id


def test_the_site_holds_a_cup_every_evening(clock, settings, client_for):
    settings.BALOOT_NIGHTLY_CUP = time(21, 30)
    for _ in range(2):
        tend_cups.run()
    cup = Cup.objects.get()
    assert (f"{cup.starts_at:%H:%M}", cup.slug in client_for().get("/tournaments/").text) == ("18:30", True)
    entering.enter(cup.pk, new_player().pk)
    wait(clock, cup, seconds=(cup.starts_at - timezone.now()).total_seconds())
    tend_cups.run()
    assert (cup.stage, Cup.objects.count()) == (Stage.RUNNING, 2)


def test_a_name_is_reported_and_a_moderator_closes_the_cup(client_for):
    cup, moderator = started_cup(8, name="Rude", public=True), register(email="staff@example.com")
    come(called(cup)[0])
    client_for().post(f"{cup.get_absolute_url()}report/")
    assert Report.objects.get().note.startswith("Rude")
    moderator.user.is_staff = moderator.user.is_superuser = True
    moderator.user.save()
    page = f"/admin/cups/cup/{cup.pk}/change/"
    assert "Rude" in client_for(moderator).get(page).text
    client_for(moderator).post(page)
    shown = client_for().get(cup.get_absolute_url()).text
    assert ("Rude" in shown, "A moderator closed" in shown, called(cup)) == (False, True, [])


def test_pairs_with_byes_are_sent_back_when_their_round_is_put_off(clock, organise):
    cup = started_cup(10)
    organise(cup, "time:1", at=(timezone.now() + timedelta(days=1)).isoformat())
    assert [tie.round for tie in called(cup)] == [0]


def test_a_hold_in_another_cup_is_not_awaited_for_ever(clock, organise):
    (tie,) = called(first := started_cup(4, allows_bots=False))
    organise(first, "hold")
    second, busy = open_cup(3, allows_bots=False), tie.table.seats.first().player
    entering.enter(second.pk, busy.pk)
    organise(second, "start")
    wait(clock, second, minutes=45)
    assert second.champion_id not in (None, busy.cup_entries.get(cup=second).pair_id)


def test_a_guest_and_their_account_keep_one_table(django_capture_on_commit_callbacks):
    for tie in (ties := called(started_cup(8))):
        come(tie)
    guest, account = (tie.table.seats.first().player for tie in ties)
    with django_capture_on_commit_callbacks(execute=True):
        claim(guest.pk, register(account).user)
    assert (account.seats.get().table, account.cup_entries.get().pair) == (ties[1].table, ties[1].pair_0)


def test_a_pair_that_has_left_does_not_go_on_from_its_group():
    cup = started_cup(6, pool_size=3, allows_bots=False)
    first, second, last = cup.ties.exclude(pool=None)
    (leaders,) = {*first.sides} & {*second.sides}
    for tie in (first, second):
        win(tie, tie.sides.index(leaders))
    cup.entrants.filter(pair=leaders).delete()
    win(last, 0)
    assert {*called(cup)[0].sides} == {*last.sides}

"""Accounts that share an email because one person made both."""

from datetime import timedelta
from importlib import import_module

from allauth.account.models import EmailAddress
from django.apps import apps
from django.utils import timezone

from accounts.models import User
from games.core.jobs import tasks
from games.models import Job
from tests.support.accounts import EMAIL, player_of, register, sign_in
from tests.support.tables import started_table


def twins():
    return [register(started_table().host) for _ in range(2)]


def test_a_password_that_opens_both_makes_them_one_with_all_their_matches(client_for):
    twins()
    sign_in(client := client_for())
    assert (User.objects.count(), player_of(client).participations.count()) == (1, 2)


def test_a_stranger_s_account_with_that_email_is_left_alone(client_for):
    mine, theirs = twins()
    theirs.user.set_password("another password")
    theirs.user.save()
    sign_in(client := client_for())
    assert (User.objects.count(), player_of(client)) == (2, mine)


def test_an_upgrade_joins_those_that_a_double_tap_made(client_for):
    _first, second = twins()
    User.objects.filter(pk=register().user_id).update(date_joined=timezone.now() + timedelta(days=1))
    client = client_for(second)
    import_module("games.people.migrations.0001_join_twins").queue_twins(apps, None)
    job = Job.objects.get(name="join-twins")
    tasks[job.name].run(*map(int, job.arguments.strip("[]").split(",")))
    assert (User.objects.count(), player_of(client).participations.count()) == (2, 2)


def test_an_account_that_is_only_changing_to_that_email_is_no_twin(client_for):
    mine, sons = register(verified=True), register(email="son@example.com", verified=True)
    EmailAddress.objects.create(user=sons.user, email=EMAIL)
    sign_in(client := client_for())
    assert (User.objects.count(), player_of(client)) == (2, mine)

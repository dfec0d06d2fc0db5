from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from games.core import jobs, worker
from games.models import Job
from games.models.jobs import MOST_ATTEMPTS
from tests.moderation.staff import list_of, new_moderator, new_superuser, page_of
from tests.support.together import together

pytestmark = pytest.mark.usefixtures("db")


@pytest.fixture
def task():
    """Makes tasks in a lane of the test's own, and forgets them afterwards."""
    before = dict(jobs.tasks)
    yield lambda run, **options: jobs.task(f"test-{len(jobs.tasks)}", lane="test", **options)(run)
    jobs.tasks.clear()
    jobs.tasks.update(before)


def later():
    """Whatever was waiting or held is now due."""
    Job.objects.update(run_at=timezone.now(), held_until=timezone.now())


def test_a_job_runs_once_at_its_time_however_often_it_was_queued(task):
    note = task((done := []).append)
    for _ in range(2):
        note.enqueue("now")
    note.enqueue("tonight", at=timezone.now() + timedelta(hours=1))
    worker.run_due("test")
    assert done == ["now"]
    later()
    worker.run_due("test")
    assert (done, Job.objects.count()) == (["now", "tonight"], 0)


def test_it_goes_with_a_transaction_that_is_rolled_back(task):
    with transaction.atomic():
        task(print).enqueue()
        transaction.set_rollback(True)
    assert not Job.objects.exists()


def test_a_failure_is_tried_again_later_and_then_left_for_a_superuser_to_see(task, client_for):
    task(lambda: {}["AS KH"]).enqueue()
    for attempt in range(1, MOST_ATTEMPTS + 2):
        worker.run_due("test")
        assert Job.objects.get().attempts == min(attempt, MOST_ATTEMPTS)
        later()
    admin, job = client_for(new_superuser()), Job.objects.get()
    page = admin.get(list_of(Job)).text
    assert (job.has_failed, "KeyError" in page, "AS KH" in page) == (True, True, False)
    assert admin.get(page_of(job)).status_code == 200
    assert client_for(new_moderator()).get(list_of(Job)).status_code == 403


def test_of_several_processes_one_works_in_a_lane_and_a_dead_one_is_replaced(transactional_db, task):
    note, claims = task((done := []).append), []
    note.enqueue(1)
    note.enqueue(2)
    together(*[(lambda: claims.append(worker.claim("test")),)] * 4)
    assert [job for job in claims if job] == [note.queued(1)]
    worker.run_due("test")
    assert done == []
    later()
    worker.run_due("test")
    assert done == [1, 2]


def test_a_job_that_is_queued_again_while_it_runs_runs_again(task):
    def twice():
        done.append(1)
        if len(done) == 1:
            again.enqueue(at=now)

    done, again, now = [], task(twice), timezone.now()
    again.enqueue(at=now)
    worker.run_due("test")
    assert done == [1, 1]


def test_a_recurring_job_runs_once_after_downtime_and_outlives_its_failures(task):
    done = []
    sweep = task(lambda: done.append(1) or 1 / 0, every=timedelta(minutes=1))
    worker.keep_alive()
    for _ in range(MOST_ATTEMPTS + 1):
        Job.objects.update(run_at=timezone.now() - timedelta(days=1))
        worker.run_due("test")
    assert (len(done), sweep.queued().has_failed) == (MOST_ATTEMPTS + 1, False)

"""When a process is overloaded, pages give way to the tables."""

import asyncio

import pytest
from django.http import HttpResponse
from django.test import RequestFactory

from baloot_site import taking_turns
from baloot_site.taking_turns import LONGEST_LINE, in_line_when_full


@pytest.fixture
async def site(monkeypatch):
    monkeypatch.setattr(taking_turns, "is_overloaded", lambda: True)
    monkeypatch.setattr(taking_turns, "LONGEST_TURN", 60)

    async def page(request):
        ask.begun.append(request.path)
        await ask.may_answer.wait()
        return HttpResponse()

    async def ask(path, **headers):
        answer = asyncio.create_task(middleware(RequestFactory().get(path, headers=headers)))
        await asyncio.sleep(0.001)
        return answer

    middleware, ask.begun, ask.may_answer = in_line_when_full(page), [], asyncio.Event()
    return ask


@pytest.mark.parametrize(("language", "words"), [("en", "Try again in a minute"), ("ar", 'dir="rtl"')])
async def test_pages_go_one_by_one_and_a_long_line_turns_only_newcomers_away(site, language, words):
    answers = [await site("/") for _ in range(LONGEST_LINE)]
    refused = await (await site("/", accept_language=language))
    assert (refused.status_code, refused["Retry-After"], words in refused.text) == (503, "60", True)
    answers += [await site("/", cookie="sessionid=known"), await site("/t/invited/"), await site("/healthz")]
    await asyncio.sleep(0.001)
    assert site.begun == ["/", "/healthz"]
    site.may_answer.set()
    assert {answer.status_code for answer in await asyncio.gather(*answers)} == {200}


async def test_a_slow_page_holds_no_other_up(site, monkeypatch):
    monkeypatch.setattr(taking_turns, "LONGEST_TURN", 0.001)
    answers = [await site("/slow/"), await site("/next/")]
    async with asyncio.timeout(30):
        while len(site.begun) < 2:
            await asyncio.sleep(0.001)
    assert not answers[0].done()
    site.may_answer.set()
    await asyncio.gather(*answers)

import re

import pytest

from tests.support.accounts import EMAIL, register
from tests.support.tables import new_player

from .history import finished_match


def links(page):
    return set(re.findall(r'href="(/[^"?]*)', re.search(r"<main>.*</main>", page.text, re.S)[0]))


def test_a_visitor_is_offered_an_account_and_the_way_back(client_for):
    page = client_for().get("/me/?next=/t/abc/")
    assert links(page) == {"/accounts/signup/", "/accounts/login/", "/name/", "/friends/"}
    assert 'href="/accounts/login/?next=/t/abc/"' in page.text


@pytest.mark.parametrize(("make", "count"), [(new_player, 9), (register, 10)])
def test_every_link_leads_somewhere(client_for, make, count):
    client = client_for(make())
    assert [client.get(link).status_code for link in links(client.get("/me/"))] == [200] * count


def test_the_page_takes_six_queries_and_shows_the_name_as_text(client_for, django_assert_num_queries):
    client = client_for(player := register(new_player("<b>x</b>")))
    finished_match(player)
    with django_assert_num_queries(6):  # one is the site notice, which is then cached
        page = client.get("/me/")
    assert EMAIL in page.text
    assert "<b>x</b>" not in page.text


@pytest.mark.parametrize("address", ["/me/data.json", "/me/delete/"])
def test_a_visitor_has_nothing_to_download_or_delete(client_for, address):
    assert client_for().post(address).url == "/me/"

import pytest
from django.utils import timezone

from games.models import Table
from games.tables import codes
from tests.support.tables import waiting_table


@pytest.fixture
def table(db):
    table = waiting_table()
    Table.objects.update(code="482913")
    return table


@pytest.mark.parametrize(
    "typed",
    ["482913", "٤٨٢٩١٣", "۴۸۲۹۱۳", "4٨۲9١۳", " 482 913 ", "\u200f482-913\u200e", "\u202b٤٨٢\u00a0٩١٣\u202c"],
)
def test_a_code_leads_to_its_table_however_it_is_typed(client_for, table, typed):
    assert client_for().get("/join/", {"code": typed}).url == table.get_absolute_url()


@pytest.mark.parametrize("typed", ["", "48291", "4829131", "48291³", "\0", "<b>code</b>", "4" * 5000])
def test_what_is_not_six_digits_is_explained(client_for, table, typed):
    page = client_for().get("/join/", {"code": typed})
    assert page.status_code == 400
    assert "code has six digits" in page.text
    assert "<b>code" not in page.text


@pytest.mark.parametrize(
    ("address", "heading"),
    [("/join/?code=482914", "No table has that code"), ("/t/nosuchtable/", "There is no table at this link")],
)
def test_an_unknown_code_or_link_gets_a_page_that_says_so(client_for, table, address, heading):
    page = client_for().get(address)
    assert (page.status_code, heading in page.text) == (404, True)


def test_a_link_typed_in_capitals_works(client_for, table):
    assert client_for().get(f"/t/{table.slug.upper()}/").status_code == 200


def test_a_code_is_given_again_only_once_its_table_has_long_been_still(table, monkeypatch):
    draws = iter([382_913, 11_111, 382_913])
    monkeypatch.setattr(codes.secrets, "randbelow", lambda limit: next(draws))
    assert codes.free_code() == "111111"
    Table.objects.update(changed_at=timezone.now() - codes.CODE_LIFE)
    assert (codes.free_code(), Table.objects.get().code) == ("482913", None)

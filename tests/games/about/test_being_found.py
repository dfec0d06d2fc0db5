import re
from xml.etree import ElementTree

import pytest

from games.about.public import public_paths
from tests.games.review.matches import blundered
from tests.support.tables import make_majlis, waiting_table


def test_each_page_of_the_sitemap_is_in_its_language_and_names_its_twin(client_for):
    sitemap = ElementTree.fromstring(client_for().get("/sitemap.xml").content)
    addresses, words = [each.text for each in sitemap.iterfind(".//{*}loc")], set()
    for address in addresses:
        language = address.split("/")[3]
        other = {"ar": "en", "en": "ar"}[language]
        page, twin = client_for(language=other).get(address), address.replace(f"/{language}/", f"/{other}/")
        assert f'<html lang="{language}"' in page.text
        assert f'rel="canonical" href="{address}"' in page.text
        assert f'hreflang="{other}" href="{twin}"' in page.text
        assert "noindex" not in page.text + page.get("X-Robots-Tag", "")
        words |= set(re.findall(r'<title>.*|name="description".*', page.text))
    assert len(words) == 2 * len(addresses) == 4 * len(public_paths())


def test_the_pages_after_one_in_a_language_follow_it_until_it_is_switched(client_for):
    client = client_for(language="ar")
    back = re.search(r'name="next" value="(.*?)"', client.get("/en/daily/").text)[1]
    assert '<html lang="en"' in client.get("/friends/").text
    assert '<html lang="ar"' in client.post("/language/", {"language": "ar", "next": back}, follow=True).text


def test_private_pages_are_kept_out(client_for):
    match, group = blundered(), make_majlis(waiting_table())
    paths = [
        f"/m/{match.slug}/",
        f"/m/{match.slug}/record.json",
        match.table.get_absolute_url(),
        "/friends/",
        "/me/",
    ]
    for path in [*paths, group.get_absolute_url(), f"/friends/{match.table.host.slug}/"]:
        assert client_for().get(path)["X-Robots-Tag"] == "noindex"
        assert client_for().get(f"/en{path}").status_code == 404
    assert "Sitemap: http://testserver/sitemap.xml" in client_for().get("/robots.txt").text


@pytest.mark.parametrize("path", ["/about/", "/privacy/"])
def test_the_host_can_be_reached(client_for, settings, path):
    settings.BALOOT_CONTACT = "hello@baloot.example"
    assert 'href="mailto:hello@baloot.example"' in client_for().get(path).text

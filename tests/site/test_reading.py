"""Chat apps and crawlers fetch any link that they see. No address may change anything for them."""

import re
from datetime import timedelta
from itertools import product

from allauth.account.models import EmailConfirmationHMAC
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver
from django.utils import timezone
from django.utils.regex_helper import normalize

from games.models import Table, Uptime
from games.tables import matches
from tests.games.review.matches import blundered
from tests.support.accounts import EMAIL, link_in, register
from tests.support.tables import new_player, started_table


def routes(patterns, before=""):
    """Every address of the site, with `%(name)s` for each part that varies."""
    for each in patterns:
        for shape, _parts in normalize(each.pattern.regex.pattern):
            if isinstance(each, URLResolver):
                yield from routes(each.url_patterns, before + shape)
            else:
                yield f"/{before}{shape}"


def fill_the_site(client_for, mailoutbox):
    """Returns the links that only their tokens open."""
    blundered()
    table = started_table(people=(0, 1))
    host = client_for(register(table.host, verified=True))
    for unfinished in (True, False):
        client_for(new_player()).post("/majlis/new/", {"name": "Thursdays"})
        if unfinished:
            matches.start((newest := Table.objects.latest("pk")).pk, newest.host_id)
    client_for().post("/majlis/new/", {"name": "Long ago"})
    Table.objects.latest("pk").delete()
    client_for().post("/quick/", {"with": "partner"})
    client_for().post("/lesson/")
    host.post("/accounts/password/reset/", {"email": EMAIL})
    Table.objects.update(active_at=timezone.now() - timedelta(hours=1))
    Uptime.objects.create(since=timezone.now() - timedelta(days=1))
    unconfirmed = register(email="other@example.com").user.emailaddress_set.get()
    return [
        link_in(mailoutbox[0].body),
        f"/accounts/confirm-email/{EmailConfirmationHMAC(unconfirmed).key}/",
        re.search(r"/t/\w+/seat/[^/]+/", host.get(f"/t/{table.slug}/seat-link/").text)[0],
        *(f"/join/?code={code}" for code in Table.objects.exclude(code=None).values_list("code", flat=True)),
    ]


def stored_slugs():
    return {
        value
        for model in apps.get_models()
        for field in model._meta.fields
        if field.name in ("slug", "party")
        for value in model.objects.values_list(field.name, flat=True)
    }


def test_no_address_writes_to_the_database_when_it_is_only_read(client_for, mailoutbox):
    addresses = set(fill_the_site(client_for, mailoutbox))
    slugs, words = stored_slugs(), {"area": "seat", "place": "right"}
    for route, slug in product(routes(get_resolver().url_patterns), slugs):
        names = re.findall(r"%\((\w+)\)s", route)
        addresses.add(route % {name: slug if name == "slug" else words.get(name, "1") for name in names})

    found = 0
    for address, method in product(sorted(addresses), ("get", "head")):
        with CaptureQueriesContext(connection) as queries:
            for _step in range(5):
                response = getattr(client_for(), method)(address)
                address = response.headers.get("Location", "")
                if not address.startswith("/"):
                    break
        writes = [query["sql"] for query in queries if re.match("INSERT|UPDATE|DELETE", query["sql"])]
        assert not writes, response.request["PATH_INFO"]
        found += response.status_code == 200
    assert found > 100

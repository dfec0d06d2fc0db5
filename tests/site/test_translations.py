import re

from django.utils import translation

from scripts.extract_messages import messages, read_catalogue

WANTED = messages()
CATALOGUES = {app: read_catalogue(app) for app in WANTED}
EVERY = [message for catalogue in CATALOGUES.values() for message in catalogue]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return set(re.findall(r"%\(\w+\)[sd]|\{\w*\}|</?\w+>", text))


def test_every_string_has_arabic():
    found = {(app.name, key): CATALOGUES[app].get(*key) for app, keys in WANTED.items() for key in keys}
    assert len(found) > 200
    assert [key for key, known in found.items() if not (known and all(forms(known.string)))] == []
    assert [key for key, known in found.items() if known.fuzzy] == []


def test_the_arabic_has_the_same_placeholders():
    differing = [
        message.id
        for message in EVERY
        if message.id
        and placeholders(" ".join(forms(message.id))) != placeholders(" ".join(forms(message.string)))
    ]
    assert differing == []


def test_the_site_speaks_from_the_catalogue_as_it_now_stands():
    plain = [message for message in EVERY if message.id and not (message.context or message.pluralizable)]
    with translation.override("ar"):
        assert [message.id for message in plain if translation.gettext(message.id) != message.string] == []

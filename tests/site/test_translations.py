import re

from django.utils import translation

from scripts.extract_messages import messages, read_catalogue

CATALOGUE = read_catalogue()


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return set(re.findall(r"%\(\w+\)[sd]|\{\w*\}|</?\w+>", text))


def test_every_string_has_arabic():
    found = {(text, context): CATALOGUE.get(text, context) for text, context in messages()}
    assert len(found) > 200
    assert [key for key, known in found.items() if not (known and all(forms(known.string)))] == []
    assert [key for key, known in found.items() if known.fuzzy] == []


def test_the_arabic_has_the_same_placeholders():
    differing = [
        message.id
        for message in CATALOGUE
        if message.id
        and placeholders(" ".join(forms(message.id))) != placeholders(" ".join(forms(message.string)))
    ]
    assert differing == []


def test_the_site_speaks_from_the_catalogue_as_it_now_stands():
    plain = [message for message in CATALOGUE if message.id and not (message.context or message.pluralizable)]
    with translation.override("ar"):
        assert [message.id for message in plain if translation.gettext(message.id) != message.string] == []

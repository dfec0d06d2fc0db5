import re
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Word
from accounts.names import PASTED_MARKS
from moderation.models import Act

from .base import Listing, moderator_of

MOST_AT_ONCE = 500
LONGEST = 60


class WordsForm(forms.Form):
    words = forms.CharField(error_messages={"required": _("Type something first.")})
    anywhere = forms.BooleanField(required=False)

    def clean_words(self) -> list[str]:
        typed = re.split(r"[\n,،]", self.cleaned_data["words"].translate(PASTED_MARKS))
        words = list(dict.fromkeys(" ".join(word.split()) for word in typed if word.strip()))
        if not 0 < len(words) <= MOST_AT_ONCE or max(map(len, words)) > LONGEST:
            limits = gettext("Add up to %(most)s words at once, each of up to %(longest)s letters.")
            raise forms.ValidationError(limits % {"most": MOST_AT_ONCE, "longest": LONGEST})
        return words


class WordAdmin(Listing):
    title, icon, add_label = _("Forbidden words"), "chat", _("Add words")
    search_fields, search_help_text = ["text"], _("A word")
    ordering = ["text"]
    fields = ["text", "anywhere"]

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        """A whole list can be pasted."""
        moderator_of(request, needs="accounts.add_word")
        form = WordsForm(request.POST if request.method == "POST" else None)
        if not form.is_valid():
            return self.show(request, "new_words", title=self.add_label, form=form)
        words, anywhere = form.cleaned_data["words"], form.cleaned_data["anywhere"]
        Word.objects.bulk_create(
            [Word(text=word, anywhere=anywhere) for word in words], ignore_conflicts=True
        )
        self.note(request, Act.ADD, ", ".join(words))
        messages.success(request, gettext("The words are now forbidden in names and in chat."))
        return redirect(self.address)

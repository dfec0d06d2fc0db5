from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from moderation import notices
from moderation.forms import Prose
from moderation.models import Notice

from .base import Records, moderator_of
from .deciding import LENGTHS

RIGHT = "moderation.add_notice"


class NoticeForm(forms.Form):
    arabic = Prose(200)
    english = Prose(200)
    length = forms.TypedChoiceField(
        choices=[(hours, label) for hours, label in LENGTHS.items() if hours.isdecimal()],
        coerce=lambda hours: timedelta(hours=int(hours)),
        initial="1",
    )

    def clean(self) -> None:
        if self.cleaned_data.get("arabic") == self.cleaned_data.get("english") == "":
            self.add_error("arabic", _("Write the notice in at least one language."))


class NoticeAdmin(Records):
    title, icon, add_label = _("Site notices"), "volume", _("Post a notice")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(RIGHT)

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        moderator = moderator_of(request, needs=RIGHT)
        form = NoticeForm(request.POST if request.method == "POST" else None)
        if not form.is_valid():
            return self.show(request, "new_notice", title=self.add_label, form=form)
        ends_at = timezone.now() + form.cleaned_data.pop("length")
        notices.post(moderator, Notice(ends_at=ends_at, **form.cleaned_data))
        messages.success(request, gettext("The notice is showing on the whole site."))
        return redirect(self.address)

    def page(self, request: HttpRequest, row: Notice) -> HttpResponse:
        if request.method == "POST":
            notices.end(moderator_of(request, needs=RIGHT), row)
        return redirect(self.address)

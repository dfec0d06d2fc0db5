from django.contrib import messages
from django.db.models import Count, Max, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.names import marks_for
from games.core.state import Person
from moderation.models import Act, Line, Report
from moderation.reporting import decide, keep_later_chat

from .base import Records, moderator_of, tabs
from .deciding import DecisionForm
from .figures import reports_for
from .players import past_of
from .search import players_matching


class ReportAdmin(Records):
    title, icon = _("Reports"), "flag"
    search_fields, search_help_text = ["name"], _("A player's name or link")
    list_filter = [
        tabs(
            open=(pgettext_lazy("reports", "Open"), lambda: Q(outcome="")),
            closed=(pgettext_lazy("reports", "Closed"), lambda: ~Q(outcome="")),
        )
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return reports_for(moderator_of(request)).select_related("player", "reporter", "match")

    def get_ordering(self, request: HttpRequest) -> list[str]:
        """The queue starts with whoever has waited longest."""
        return ["-pk" if request.GET.get("show") == "closed" else "pk"]

    def matching(self, request: HttpRequest, typed: str) -> Q:
        return super().matching(request, typed) | Q(player__in=players_matching(typed))

    def page(self, request: HttpRequest, row: Report) -> HttpResponse:
        form = DecisionForm(request, row)
        others = row.player.reports.filter(outcome="").exclude(pk=row.pk)
        if not row.outcome:
            keep_later_chat(row)
        if form.is_valid():
            return self._decide(request, row, form, others)
        filed = Report.objects.filter(reporter__in=[row.reporter_id])
        return self.show(
            request,
            "report",
            title=row,
            report=row,
            form=form,
            lines=_with_speakers(list(row.lines.select_related("player"))),
            others=others.aggregate(count=Count("pk"), last=Max("pk")),
            filed=filed.aggregate(all=Count("pk"), dismissed=Count("pk", filter=Q(outcome=Act.DISMISS))),
            **past_of(row.player, besides=row),
        )

    def _decide(
        self, request: HttpRequest, report: Report, form: DecisionForm, others: QuerySet[Report]
    ) -> HttpResponse:
        moderator = moderator_of(request, needs="moderation.change_report")
        if sanction := form.sanction_of(report.player):
            moderator_of(request, needs="moderation.add_sanction")
        others = others.filter(pk__lte=form.cleaned_data["others_up_to"] or 0)
        if not decide(moderator, report, sanction, form.cleaned_data["name"], others):
            messages.warning(request, gettext("This report was already closed, so nothing has changed."))
            return redirect(report)
        messages.success(request, gettext("The report is closed."))
        return redirect(self.address)


def _with_speakers(lines: list[Line]) -> list[tuple[Line, Person | None]]:
    people = {line.player.pk: line.player for line in lines if line.player}
    marks = marks_for({pk: one.name for pk, one in people.items()})
    speakers = {pk: Person(0, one.name, one.avatar, marks.get(pk, "")) for pk, one in people.items()}
    return [(line, speakers.get(line.player_id or 0)) for line in lines]

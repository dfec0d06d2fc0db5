from django.contrib import messages
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import current_player, ensure_player
from accounts.limits import Limit
from games.core.locks import lock

from .forms import SubscriptionForm
from .kinds import kinds
from .models import Subscription

CHANGES = Limit("push", most=60, seconds=3600)  # a player
MOST_BROWSERS = 10


@require_POST
def subscribe(request: HttpRequest) -> HttpResponse:
    """It may name a `kind` to turn on as well."""
    player, form, session = (
        current_player(request),
        SubscriptionForm(request.POST),
        request.session.session_key,
    )
    if not (player and session and form.is_valid()):
        return HttpResponse(status=400)
    CHANGES.spend(player.pk)
    with transaction.atomic():
        lock("push")
        Subscription.objects.filter(Q(session=session) | Q(endpoint=form.cleaned_data["endpoint"])).delete()
        oldest = player.subscriptions.order_by("-session__expire_date")[MOST_BROWSERS - 1 :]
        Subscription.objects.filter(pk__in=list(oldest.values_list("pk", flat=True))).delete()
        player.subscriptions.create(session_id=session, language=get_language(), **form.cleaned_data)
        if (kind := request.POST.get("kind")) in kinds:
            player.push_preferences.update_or_create(kind=kind, defaults={"is_on": True})
    return HttpResponse(status=204)


@never_cache
def notifications(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        CHANGES.spend((player := ensure_player(request)).pk)
        for name in kinds:
            player.push_preferences.update_or_create(kind=name, defaults={"is_on": name in request.POST})
        if kinds.keys().isdisjoint(request.POST):
            player.subscriptions.all().delete()
        messages.success(request, _("Saved."))
        return redirect("notifications")
    visitor = current_player(request)
    chosen = dict(visitor.push_preferences.values_list("kind", "is_on")) if visitor else {}
    switches = [(kind, chosen.get(name, kind.is_default)) for name, kind in kinds.items()]
    return render(request, "push/notifications.html", {"switches": switches})

"""The page that a table's code leads to."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.forms import IdentityForm
from accounts.guests import current_player, ensure_player
from accounts.limits import Limit, client_address
from games.models import Table
from games.tables.codes import read_code
from games.tables.knocking import knock, may_enter_by_code

WRONG_CODES = Limit("codes", most=200, seconds=600)  # an address, so that codes cannot be swept
KNOCKS = Limit("knocks", most=20, seconds=600)  # an address at a table


@never_cache
def join(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")[:200]
    code, player = read_code(typed), current_player(request)
    WRONG_CODES.check(client_address(request))
    table = Table.objects.filter(code=code).first() if code else None
    if table and may_enter_by_code(table, player):
        return redirect(table)
    if table:
        return _ask(request, table)
    if code:
        WRONG_CODES.spend(client_address(request))
    return render(request, "play/join.html", {"typed": typed, "code": code}, status=404 if code else 400)


def _ask(request: HttpRequest, table: Table) -> HttpResponse:
    player = current_player(request)
    form = IdentityForm(player, request.POST if request.POST.get("name", "").strip() else None)
    if request.method == "POST" and not form.errors:
        KNOCKS.spend(f"{client_address(request)}:{table.pk}")
        player = ensure_player(request)
        if form.is_bound:
            player.rename(form.cleaned_data["name"])
        knock(table.pk, player.pk)
        return redirect(request.get_full_path())
    context = {
        "form": form,
        "is_refused": table.knocks.filter(player=player, allowed=False).exists(),
        "is_waiting": table.open_knocks().filter(player=player).exists(),
    }
    return render(request, "play/knock.html", context, status=422 if form.errors else 200)

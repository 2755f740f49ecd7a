from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from tournaments.models import Tournament
from tournaments.referee import selectors
from tournaments.shortcuts import for_referees


@for_referees
def table(request: HttpRequest, tournament: Tournament, table: int) -> HttpResponse:
    pairing = get_object_or_404(selectors.tables(), round__tournament=tournament, pk=table)
    return render(request, "referee/table.html", {"tournament": tournament, "pairing": pairing})

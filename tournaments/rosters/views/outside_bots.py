"""The secret addresses of a tournament's outside bots."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from games.remote import entrants, services
from games.remote.selectors import locations_of
from tournaments.models import Tournament
from tournaments.selectors.entries import entries_of
from tournaments.shortcuts import for_organisers


@never_cache
@for_organisers
def addresses(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    entry_of = {player.bot: entry for entry in entries_of(tournament).values() for player in entry.members}
    bots = entrants.bots_named(entry_of)
    if request.method == "POST":
        bot = next((bot for bot in bots if str(bot.pk) == request.POST.get("bot")), None)
        if bot is None:
            raise Http404
        (services.revoke if "revoke" in request.POST else services.renew)(bot)
        return redirect("rosters:outside_bots", tournament.slug)
    rows = [(entry_of[entrants.name_of(bot)], bot, seat) for bot, seat in locations_of(bots)]
    return render(request, "rosters/outside_bots.html", {"tournament": tournament, "rows": rows})

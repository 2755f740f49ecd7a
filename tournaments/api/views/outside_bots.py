"""The secret addresses of a tournament's outside bots. No write gives one, since its reply may be stored."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.response import Response

from games.remote import entrants, services
from games.remote.models import OutsideBot
from games.remote.selectors import address_of, locations_of
from tournaments.api.serializers.common import PageQuery
from tournaments.api.serializers.entries import OutsideBotSerializer
from tournaments.api.views.base import TournamentEndpoint, reads, routed, writes
from tournaments.models import Player


@extend_schema(tags=["outside bots"])
class OutsideBots(TournamentEndpoint):
    @reads("The outside bots with their addresses", OutsideBotSerializer(many=True), PageQuery, token=True)
    def list(self) -> Response:
        entry_of = self._entry_by_bot()
        rows = [
            {
                "id": bot.pk,
                "bot": entrants.name_of(bot),
                "entry": entry_of[entrants.name_of(bot)],
                "address": address_of(bot, self.request),
                "is_at_table": bool(seat and seat.connection),
            }
            for bot, seat in locations_of(entrants.bots_named(entry_of))
        ]
        return self.show_page(OutsideBotSerializer, rows)

    @writes("Give an outside bot a new address, and cut off the old one", None, None)
    @routed("post")
    def renew(self) -> None:
        services.renew(self._bot())

    @writes("Cut off an outside bot's address", None, None)
    @routed("post")
    def revoke(self) -> None:
        services.revoke(self._bot())

    def _entry_by_bot(self) -> dict[str, int]:
        players = Player.objects.filter(entry__tournament=self.tournament, is_replaced=False)
        return dict(players.values_list("bot", "entry"))

    def _bot(self) -> OutsideBot:
        return get_object_or_404(entrants.bots_named(self._entry_by_bot()), pk=self.kwargs["pk"])

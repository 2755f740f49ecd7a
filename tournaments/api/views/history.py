from functools import partial
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.response import Response

from tournaments.api.serializers.common import PageQuery
from tournaments.api.serializers.history import LineSerializer, UndoInput
from tournaments.api.views.base import TournamentEndpoint, reads, writes
from tournaments.permissions import has_boards_to_play
from tournaments.selectors.history import HistoryLine, decisions_of, describe
from tournaments.services import undoing
from tournaments.services.changes import boards_to_play


@extend_schema(tags=["history"])
class History(TournamentEndpoint):
    @reads("The history, newest first", LineSerializer(many=True), PageQuery, token=True)
    def list(self) -> Response:
        if has_boards_to_play(self.organiser, self.tournament):
            raise boards_to_play()
        described = partial(describe, self.tournament, as_public=True)
        return self.show_page(LineSerializer, decisions_of(self.tournament), described)

    @writes("Take back the latest step that still stands", UndoInput, LineSerializer)
    def undo(self, **options: Any) -> HistoryLine:
        line = undoing.undo(self.tournament, by=self.organiser, **options)
        return describe(self.tournament, [line], as_public=True)[0]

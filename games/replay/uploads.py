"""Replaying a hand from a file of transcripts."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine.commands import PlayCards
from games.engine.seats import SEATS
from games.engine.transcripts import Transcript, TranscriptError, judge, read_transcripts
from games.flow.events import MatchCreated
from games.flow.pending import PendingEvents
from games.flow.settings import TableSettings
from games.models import RefusedAttempt
from games.replay.files import BadFile
from games.replay.hands import rebuild
from games.replay.timeline import steps_of

_CAUSES = {
    "": gettext_lazy("it is not one whole hand, written as JSON on one line."),
    "rules": gettext_lazy("these rules are not known here."),
    "options": gettext_lazy("an option, or its value, is not known here."),
    "level": gettext_lazy("the level must be one of 2 to 9, T, J, Q, K and A, in quotes."),
    "holdings": gettext_lazy("there must be four holdings of 27 cards, which together make two decks."),
    "previous_order": gettext_lazy("this is not an order in which a hand can finish."),
    "leader": gettext_lazy("a hand without tribute needs a leader from 0 to 3."),
    "shown_card": gettext_lazy("the leader must hold the shown card."),
    "moves": gettext_lazy('each move in the list is a seat, its cards or "pass", and perhaps a reading.'),
}


def chosen_hand(content: bytes, number: int) -> tuple[Transcript, int]:
    """The hand with that number, from 1, and how many the file has. Raises BadFile."""
    chosen, count = None, 0
    try:
        for count, transcript in enumerate(read_transcripts(content), 1):
            if count == number:
                chosen = transcript
    except TranscriptError as error:
        place = _("Line %(line)s, %(field)s: %(cause)s") if error.field else _("Line %(line)s: %(cause)s")
        cause = _CAUSES.get((error.field or "").partition("[")[0], _CAUSES[""])
        raise BadFile(
            place % {"line": error.line, "field": error.field, "cause": cause}, error.cause
        ) from None
    if chosen is None:
        message = _("The file has no hand %(number)s. Hands in it: %(count)s.")
        raise BadFile(message % {"number": number, "count": count})
    return chosen, count


def replay_transcript(transcript: Transcript) -> dict[str, Any]:
    """Up to the first move that the rules refuse, which is then the last step."""
    verdict = judge(transcript)
    # An in-memory match with no players and no clock, only to build the replay.
    pending = PendingEvents(
        MatchCreated("", verdict.state.rules.as_dict(), TableSettings(), (None,) * 4), 0, str
    )
    for event in verdict.events:
        pending.add(event)
    attempts = []
    if verdict.refused_move is not None:
        move = transcript.moves[verdict.refused_move]
        attempt = RefusedAttempt(
            after=pending.state.seq, at=0, seat=move.seat, move="pass", code=str(verdict.error)
        )
        if isinstance(move, PlayCards):
            attempt.move, attempt.cards, attempt.reading = "play", move.cards[:28], (move.reading or "")[:30]
        attempts.append(attempt)
    steps = steps_of(rebuild(pending.records, 1), attempts=attempts)
    return {
        "deal": 1,
        "live": False,
        "timed": False,
        "shown": SEATS,
        "own_seat": None,
        "names": {},
        "steps": [step for step in steps if step["type"] != "Now" or not attempts],
        "refused_move": None if verdict.refused_move is None else verdict.refused_move + 1,
    }

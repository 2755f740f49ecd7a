"""What one phone sees of a table's scoresheet."""

from contextlib import suppress
from functools import cached_property

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext as _

from games.engine.match import SideChange
from tournaments.formats.errors import ResultError
from tournaments.formats.results import Result, Score
from tournaments.formats.scheme import EqualLevels
from tournaments.formats.scoring import score_result
from tournaments.models import Announcement, Pairing, Round
from tournaments.permissions import is_insider, may_referee, may_view
from tournaments.scorekeeping import clocks, selectors
from tournaments.scorekeeping.tally import Tally
from tournaments.selectors.tournaments import announcements_of
from tournaments.ui.templatetags.tournament_tags import named
from tournaments.wording.labels import SIDES, result_text
from tournaments.wording.scoring import EQUAL_LEVELS


class SheetPage:
    def __init__(self, pairing: Pairing, phone: selectors.Phone) -> None:
        self.pairing, self.tournament = pairing, pairing.round.tournament
        self.sheet = selectors.sheet_of(pairing)
        self.tally = Tally(self.tournament, self.sheet)
        self.own_side = selectors.own_side(pairing, phone.user)
        self._phone = phone
        real_names = bool(phone.user and is_insider(phone.user, self.tournament))
        self.names = [named(player, real_names) for player in pairing.seating]

    @cached_property
    def result(self) -> Result | None:
        """The one that counts, or else the one that was submitted."""
        return self.pairing.result.value if self.pairing.result else self.sheet.claim

    @property
    def is_open(self) -> bool:
        return self.pairing.result is None and not self.tournament.is_cancelled

    @property
    def is_keeping(self) -> bool:
        """Whether it takes hands and a final score."""
        has_sheet = not (self.tournament.is_online or self.tournament.is_duplicate)
        return has_sheet and self.is_open and self.pairing.round.has_started and not self.sheet.claimed

    @cached_property
    def sides(self) -> list[dict[str, object]]:
        scores: tuple[Score | None, ...] = (None, None)
        if self.result and not self.tournament.is_duplicate:
            with suppress(ResultError):  # The scoring was changed after it was submitted.
                scores = score_result(self.tally.scheme, self.result)
        return [
            {
                "index": side,
                "label": SIDES[side],
                "names": self.names[side::2],
                "shown": shown,
                "score": scores[side],
            }
            for side, shown in enumerate(self.tally.shown_with(self.result))
        ]

    @property
    def side_names(self) -> list[str]:
        return [f"{label} · {' / '.join(self.names[side::2])}" for side, label in enumerate(SIDES)]

    @property
    def seats(self) -> list[tuple[int, str]]:
        """Partners one above the other, under their side's score."""
        return list(enumerate(self.names))

    @property
    def owner(self) -> str:
        """The side whose level the next hand is played at."""
        return "" if self.tally.score.owner is None else str(SIDES[self.tally.score.owner])

    @property
    def tribute(self) -> dict[str, list[str]] | None:
        owed = self.tally.tribute
        if owed is None:
            return None
        return {
            "payers": [self.names[seat] for seat in owed.payers],
            "receivers": [self.names[seat] for seat in owed.receivers],
        }

    @property
    def history(self) -> list[dict[str, object]]:
        """Newest first."""
        return [
            {
                "number": hand.number,
                "names": [self.names[seat] for seat in hand.order],
                "shown": hand.shown,
                "awarded_to": SIDES[hand.order[0]] if hand.is_awarded else "",
                "notes": [
                    f"{SIDES[side]} {note}"
                    for side, change in enumerate(hand.score.change or ())
                    for note in (
                        _reasons(change) if self.tally.by_levels and hand.score.winner is None else ()
                    )
                ],
            }
            for hand in reversed(self.tally.hands)
        ]

    @property
    def shows_history(self) -> bool:
        """Not beside a result that came from elsewhere, which the hands might contradict."""
        return bool(self.tally.hands) and (self.result is None or self.result.hands == self.tally.orders)

    @property
    def head_starts(self) -> dict[str, int]:
        return selectors.head_starts(self.tally.settings)

    @cached_property
    def clock(self) -> Round:
        return clocks.round_at_table(self.pairing)

    @property
    def is_time_up(self) -> bool:
        """Whether it is too late for a new hand."""
        return 0 in (self.clock.seconds_left, *(seconds for _stage, seconds in self.clock.closings))

    @property
    def tie_note(self) -> str:
        """Who wins, and why, if the match stops with the score level."""
        winner = self.tally.result.winner
        if winner is None:
            return ""
        rule = self.tally.scheme.equal_levels
        reason = EQUAL_LEVELS[EqualLevels.EXTRA_HAND if rule == EqualLevels.DRAW else rule]
        text = _("If the match ends at this score, %(side)s win (%(reason)s).")
        return text % {"side": SIDES[winner], "reason": reason}

    @property
    def announcements(self) -> list[Announcement]:
        """Only the latest, so that the players' buttons stay in sight."""
        return list(announcements_of(self.tournament)[:1])

    @property
    def claim_text(self) -> str:
        return result_text(self.sheet.claim) if self.sheet.claim else ""

    @property
    def submitting_side(self) -> str:
        return str(SIDES[self.sheet.submitted_side or 0])

    @property
    def confirming_side(self) -> str:
        return str(SIDES[1 - (self.sheet.submitted_side or 0)])

    @property
    def is_submitter(self) -> bool:
        return selectors.is_submitter(self.sheet, self._phone)

    @cached_property
    def is_official(self) -> bool:
        return bool(self._phone.user and may_referee(self._phone.user, self.tournament, self.pairing))

    @property
    def may_view_tournament(self) -> bool:
        return may_view(self._phone.user or AnonymousUser(), self.tournament)


def _reasons(change: SideChange) -> list[str]:
    reasons = [
        (change.gain, f"+{change.gain}"),
        (change.streak_bonus, _("+%(levels)s for a run of firsts") % {"levels": change.streak_bonus}),
        (change.streak_loss, _("−%(levels)s for a run of lasts") % {"levels": change.streak_loss}),
        (change.failed_at_ace, _("did not pass A")),
        (change.dropped_from_ace, _("has no tries left and goes back to 2")),
    ]
    return [text for applies, text in reasons if applies]

"""A card is all that one player's screen shows of one tournament. static/screen/card.js draws it."""

import functools
from datetime import datetime
from typing import Any, TypeAlias

from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games import clock
from games.remote.entrants import is_outside
from tournaments.formats.results import Score
from tournaments.models import Pairing, Player, Round, Tournament
from tournaments.public.selectors import Place, places_of
from tournaments.referee.panels import SeatPanels
from tournaments.screen.selectors import Participant, field_of
from tournaments.selectors.scores import TableScores
from tournaments.selectors.tournaments import announcements_of
from tournaments.wording.labels import SEATS, SIDES, points_text, result_text

Card: TypeAlias = dict[str, Any]
_Link: TypeAlias = tuple[str, str]

# Of a player's several tournaments, the one with the lowest number leads.
_CALLED, _DRAWN, _RUNNING, _UPCOMING, _OVER = range(5)
_MAX_ANNOUNCEMENTS = 5


def cards_of(tournament: Tournament) -> dict[int, Card]:
    """By the id of each person who is entered, in the active language."""
    with timezone.override(tournament.zone):
        writer = _CardWriter(tournament)
        return {each.user.pk: writer.card(each) for each in writer.field.participants}


class _CardWriter:
    """Works out only once what a table or the whole field has in common."""

    def __init__(self, tournament: Tournament) -> None:
        self.field = field_of(tournament)
        self._tournament = tournament
        self._is_over = tournament.is_cancelled or tournament.status == Tournament.Status.FINISHED
        self._panels = SeatPanels([pairing for pairing in self.field.tables if pairing.match_id])
        self._scores = functools.cache(TableScores(tournament).at)
        self._title = functools.cache(str)
        self._in_sentence = functools.cache(lambda round: round.in_sentence)
        self._result = functools.cache(self._result_line)
        self._table = functools.cache(self._online_table)
        self._url = functools.cache(lambda name, *args: reverse(name, args=args))
        self._announcements = [
            {"at": date_format(timezone.localtime(each.at), "H:i"), "text": each.text}
            for each in announcements_of(tournament)[:_MAX_ANNOUNCEMENTS]
        ]

    @functools.cached_property
    def _places(self) -> dict[int, Place]:
        return places_of(self._tournament)

    def card(self, who: Participant) -> Card:
        due = None if self._is_over else next((each for each in who.seats if not each[0].result_id), None)
        played = next((each for each in reversed(who.seats) if each[0].result_id), None)
        last = due if due and due[0].match_id else played
        is_playing = due is not None and due[0].match is not None and not due[0].match.is_over
        # A rank moves with every result in the hall, and nobody reads it with cards in their hand.
        place = None if is_playing else self._places.get(who.entry.pk)
        heading, note = self._at_table(due[0]) if due else self._without_table(who, place)
        return {
            "id": self._tournament.pk,
            "name": self._tournament.name,
            "urgency": self._urgency(due[0] if due else None),
            "heading": heading,
            "note": note,
            "clock": _clock(due[0].round) if due and not is_playing else None,
            "seat": due and self._seat(who, *due),
            "result": played and self._result(played[0], played[1] % 2),
            "place": place and _figures(place),
            "announcements": self._announcements,
            "sheet": due and self._sheet(due[0]),
            "links": [] if is_playing else self._links(who, played[0] if played else None),
            "table": last and last[0].match and self._table(last[0]) | self._panels.at(*last, who.user),
        }

    def _urgency(self, due: Pairing | None) -> int:
        if due:
            return _CALLED if due.round.has_started else _DRAWN
        return _OVER if self._is_over else _RUNNING if self.field.round else _UPCOMING

    def _at_table(self, pairing: Pairing) -> tuple[str, str]:
        round = self._title(pairing.round)
        if not pairing.round.has_started:
            opens = _("Your table opens here when the round starts.") if self._tournament.is_online else ""
            return _("Next: %(round)s") % {"round": round}, opens
        if pairing.match and pairing.match.is_over:
            return round, _("Your table has closed with no result. The referee will decide.")
        return _("%(round)s has started") % {"round": round}, ""

    def _without_table(self, who: Participant, place: Place | None) -> tuple[str, str]:
        tournament, round, entry = self._tournament, self.field.round, who.entry
        if tournament.is_cancelled:
            return _("The tournament has been cancelled."), ""
        if self._is_over:
            return _("The tournament is over"), ""
        if who.player.is_replaced:
            return _("A substitute has taken your place"), ""
        if not entry.is_active:
            return entry.get_status_display(), ""
        wait = _("Keep this screen open. It calls you to your next table.")
        if round is None:
            if tournament.requires_check_in and not entry.checked_in:
                wait = _("Check in with the organiser to be included in the draw.")
            return _("You are entered as number %(number)s") % {"number": entry.number}, wait
        named = {"round": self._in_sentence(round)}
        if who.bye and who.bye.is_bye:
            return _("You have a bye in %(round)s") % named, wait
        if place and place.is_knocked_out:
            return _("You are out of the knockout"), _("If you have another match, this screen calls you.")
        if not (who.seats and who.seats[-1][0].round == round):
            return _("You do not play in %(round)s") % named, wait
        return _("All results are in") if round.completed_at else _("Waiting for the other tables"), wait

    def _seat(self, who: Participant, pairing: Pairing, seat: int) -> dict[str, Any]:
        def name(step: int) -> str:
            return _name(pairing.seating[(seat + step) % 4], is_real=who.is_member)

        return {
            "pairing": pairing.pk,
            "has_started": pairing.round.has_started,
            "round": self._title(pairing.round),
            "table": pairing.table,
            "side": str(SIDES[seat % 2]),
            "seat": str(SEATS[seat]),
            "partner": name(2),
            "opponents": [name(1), name(3)],
        }

    def _sheet(self, pairing: Pairing) -> str | None:
        return None if self._tournament.is_online else self._url("scorekeeping:table", pairing.token)

    def _result_line(self, pairing: Pairing, side: int) -> str:
        assert pairing.result is not None
        scores = self._scores(pairing)
        figures = "" if self._tournament.is_duplicate else result_text(pairing.result.value, side)
        verdict = _verdict(scores[side] if scores else None)
        return f"{self._title(pairing.round)} · {verdict} {figures}".strip()

    def _online_table(self, pairing: Pairing) -> dict[str, Any]:
        assert pairing.match is not None
        where = _("%(round)s, table %(table)s") % {
            "round": self._title(pairing.round),
            "table": pairing.table,
        }
        return {
            "key": pairing.match.key,
            "is_live": not pairing.match.is_over,
            "title": f"{self._tournament.name} · {where}",
            "replay": self._url("replay:match", pairing.match.key),
            "has_outside_bot": any(player and is_outside(player.bot) for player in pairing.seating),
        }

    def _links(self, who: Participant, played: Pairing | None) -> list[_Link]:
        slug, links = self._tournament.slug, []
        if played and played.match:
            links.append((_("Replay"), self._url("replay:match", played.match.key)))
        elif played:
            links.append((_("My last table"), self._url("scorekeeping:table", played.token)))
        if played and self._tournament.is_duplicate:
            links.append((_("Compare the tables"), self._url("duplicate:round", slug, played.round.number)))
        links.append((_("Standings"), self._url("public:tournament", slug)))
        if self.field.round and who.entry.status != who.entry.Status.WAITING:
            links.append((_("My results"), self._url("public:entry", slug, who.entry.number)))
        return links


def _name(player: Player | None, *, is_real: bool) -> str:
    if player is None:
        return "–"
    return str(player) if is_real else player.public_name


def _verdict(score: Score | None) -> str:
    if score is None:
        return _("Scores appear when every table has finished.")
    if score.possible:
        figures = {"made": points_text(score.match_points), "most": score.possible}
        return _("%(made)s of %(most)s matchpoints") % figures
    return _("You won") if score.wins else _("You drew") if score.draws else _("You lost")


def _figures(place: Place) -> list[tuple[str, str]]:
    return [(place.title or _("Rank"), f"{place.rank} / {place.among}"), *place.totals]


def _clock(round: Round) -> dict[str, Any] | None:
    """It counts down `until` a time, so the card does not change as it runs."""
    if round.starts_at:
        # It is a time of day, and the screen counts by the site's clock. Whole seconds keep the card steady.
        lead = (clock.lead() + 500) // 1000 * 1000
        return {"label": _("Starts in"), "until": _milliseconds(round.starts_at) + lead}
    if round.paused_at:
        return {"label": _("Paused"), "until": None}
    return {"label": _("Time left"), "until": _milliseconds(round.ends_at)} if round.ends_at else None


def _milliseconds(at: datetime) -> int:
    return round(at.timestamp() * 1000)

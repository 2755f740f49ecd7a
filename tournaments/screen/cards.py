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
from games.wording import SEAT_NAMES
from tournaments.formats.results import Outcome, Result, Score
from tournaments.models import Pairing, Player, Round, Tournament
from tournaments.public.selectors import Place, places_of
from tournaments.referee.panels import SeatPanels
from tournaments.scorekeeping.clocks import clocks_of, round_at_table
from tournaments.screen.selectors import Claims, Field, Participant
from tournaments.selectors.progress import has_rounds_left
from tournaments.selectors.scores import TableScores
from tournaments.selectors.standings import standings_of
from tournaments.selectors.tournaments import announcements_of
from tournaments.wording.labels import SIDES, points_text, result_text

Card: TypeAlias = dict[str, Any]
_Clock: TypeAlias = dict[str, Any]
_Link: TypeAlias = tuple[str, str]
_Seated: TypeAlias = tuple[Pairing, int]

# Of a player's several tournaments, the one with the lowest number leads.
_CALLED, _DRAWN, _RUNNING, _UPCOMING, _OVER = range(5)
_MAX_ANNOUNCEMENTS = 5


def write_cards(
    tournament: Tournament, field: Field, claims: Claims, cards: dict[int, Card], tables: set[int]
) -> dict[int, Card]:
    """By user. Of the earlier `cards`, only those at the changed `tables` need more than a new rank."""
    with timezone.override(tournament.zone):
        writer, revised = _CardWriter(tournament, field, claims), {}
        for who in field.participants:
            card = cards.get(who.user.pk)
            is_touched = any(pairing.pk in tables for pairing, _seat in who.seats)
            revised[who.user.pk] = writer.card(who) if is_touched or not card else writer.reranked(who, card)
        return revised


class _CardWriter:
    """Works out only once what a table or the whole field has in common."""

    def __init__(self, tournament: Tournament, field: Field, claims: Claims) -> None:
        self._tournament, self._field, self._claims = tournament, field, claims
        self._is_over = tournament.is_cancelled or tournament.status == Tournament.Status.FINISHED
        self._panels = SeatPanels([pairing for pairing in field.tables if pairing.match_id])
        self._scores = functools.cache(TableScores(tournament).at)
        self._rank, self._round_ends = _("Rank"), _("The round ends in")
        self._title = functools.cache(str)
        self._in_sentence = functools.cache(lambda round: round.in_sentence)
        self._result = functools.cache(self._result_line)
        self._table = functools.cache(self._online_table)
        self._figures = functools.cache(self._figures_of)
        self._own_clocks = functools.cache(clocks_of)
        self._clocks: dict[tuple[int, int, int | None], _Clock | None] = {}
        self._url = functools.cache(lambda name, *args: reverse(name, args=args))
        self._announcements = [
            {"at": date_format(timezone.localtime(each.at), "H:i"), "text": each.text}
            for each in announcements_of(tournament)[:_MAX_ANNOUNCEMENTS]
        ]

    @functools.cached_property
    def _places(self) -> dict[int, Place]:
        return places_of(self._tournament)

    @functools.cached_property
    def _entries_at_tables(self) -> set[int]:
        tables = (pairing for pairing in self._field.tables if pairing.round == self._field.round)
        return {entry for pairing in tables for side in pairing.side_ids for entry in side}

    @functools.cached_property
    def _has_void_tables(self) -> bool:
        return Pairing.objects.filter(round=self._field.round, is_void=True).exists()

    @functools.cached_property
    def _is_last_round(self) -> bool:
        return not has_rounds_left(self._tournament)

    @functools.cached_property
    def _stage_entries(self) -> dict[int, set[int]]:
        stages = standings_of(self._tournament).stages
        return {each.stage.number: {row.entry.pk for row in each.rows} for each in stages}

    def reranked(self, who: Participant, card: Card) -> Card:
        if card["seat"] and card["table"] and card["table"]["is_live"]:
            return card
        if card["is_out"] != self._is_out(who):
            return self.card(who)
        figures = self._figures(who.entry.pk)
        return card if figures == card["place"] else card | {"place": figures}

    def card(self, who: Participant) -> Card:
        due = self._due(who)
        played = next((each for each in reversed(who.seats) if each[0].result_id), None)
        last = due if due and due[0].match_id else played
        is_playing = due is not None and due[0].match is not None and not due[0].match.is_over
        heading, note = self._at_table(*due) if due else self._without_table(who)
        is_out = not is_playing and self._is_out(who)
        return {
            "id": self._tournament.pk,
            "name": self._tournament.name,
            "owner": str(who.user),
            "round": self._field.round.number if self._field.round else 0,
            "urgency": self._urgency(due[0] if due else None),
            "heading": heading,
            "note": note,
            "is_over": self._is_over,
            "is_out": is_out,
            "clock": None if is_playing or is_out else self._clock(who, due[0] if due else None),
            "seat": due and self._seat(who, *due),
            "played": played and played[0].pk,
            "result": played and self._result(played[0], played[1] % 2),
            # A rank moves with every result in the hall, and nobody reads it with cards in their hand.
            "place": None if is_playing else self._figures(who.entry.pk),
            "announcements": self._announcements,
            "sheet": due and self._sheet(*due),
            "must_confirm": bool(due and self._must_confirm(*due)),
            "links": [] if is_playing else self._links(who, played[0] if played else None),
            "table": last and last[0].match and self._table(last[0]) | self._panels.at(*last, who.user),
        }

    def _due(self, who: Participant) -> _Seated | None:
        """An entry that has left is not called to a table that it will forfeit."""
        seats = (each for each in who.seats if who.entry.is_active or each[0].round.has_started)
        return None if self._is_over else next((each for each in seats if not each[0].result_id), None)

    def _is_out(self, who: Participant) -> bool:
        place = self._places.get(who.entry.pk)
        return place is not None and place.is_knocked_out

    def _must_confirm(self, pairing: Pairing, seat: int) -> bool:
        claim = self._claims.get(pairing.pk)
        return claim is not None and not claim.is_disputed and claim.side != seat % 2

    def _urgency(self, due: Pairing | None) -> int:
        if due:
            return _CALLED if due.round.has_started else _DRAWN
        return _OVER if self._is_over else _RUNNING if self._field.round else _UPCOMING

    def _at_table(self, pairing: Pairing, seat: int) -> tuple[str, str]:
        round = self._title(pairing.round)
        if not pairing.round.has_started:
            opens = _("Your table opens here when the round starts.") if self._tournament.is_online else ""
            return _("Next: %(round)s") % {"round": round}, opens
        if pairing.match and pairing.match.is_over:
            return round, _("Your table has closed with no result. The referee will decide.")
        if claim := self._claims.get(pairing.pk):
            named = {"side": SIDES[claim.side], "result": result_text(claim.result)}
            heading = _("%(side)s submitted %(result)s") % named
            if claim.is_disputed:
                return _("The result is disputed and does not count"), heading
            if self._must_confirm(pairing, seat):
                return heading, _("It counts once you confirm it.")
            return heading, _("It counts once they confirm it.")
        return _("%(round)s has started") % {"round": round}, ""

    def _without_table(self, who: Participant) -> tuple[str, str]:
        tournament, round, entry = self._tournament, self._field.round, who.entry
        if tournament.is_cancelled:
            return _("The tournament has been cancelled."), ""
        if self._is_over:
            return _("The tournament is over"), ""
        if who.player.is_replaced:
            return _("A substitute has taken your place"), ""
        if entry.status == entry.Status.WAITING:
            return entry.get_status_display(), ""
        if not entry.is_active:
            return entry.get_status_display(), _("If this is a mistake, tell the organiser.")
        wait = _("Keep this screen open. It calls you to your next table.")
        if round is None:
            if tournament.requires_check_in and not entry.checked_in:
                wait = _("Check in with the organiser to be included in the draw.")
            return _("You are entered as number %(number)s") % {"number": entry.number}, wait
        named = {"round": self._in_sentence(round)}
        maybe = _("If you have another match, this screen calls you.")
        if self._is_out(who):
            return _("You are out of the knockout"), maybe
        if round.completed_at and self._is_last_round:
            wait = _("No more rounds are planned.")
        if who.bye and who.bye.is_bye:
            return _("You have a bye in %(round)s") % named, wait
        if not who.bye and entry.pk not in self._entries_at_tables:
            stages = [
                stage for stage in round.stages if entry.pk in self._stage_entries.get(stage.number, ())
            ]
            if knockouts := {stage.number for stage in stages if stage.is_knockout}:
                # Later on they wait for another part of the bracket, or for a match to be drawn again.
                is_first = any(phase.nth == 1 for phase in round.stage_phases if phase.stage in knockouts)
                if is_first and not self._has_void_tables:
                    return _("You have a bye in %(round)s") % named, wait
                return _("Your next match is still to be drawn"), wait
            sources = {take.stage for stage in round.stages for take in stage.takes}
            if not stages and any(entry.pk in self._stage_entries.get(number, ()) for number in sources):
                return _("You did not go through to the next stage"), maybe
        if not (who.seats and who.seats[-1][0].round == round):
            return _("You do not play in %(round)s") % named, wait
        return _("All results are in") if round.completed_at else _("Waiting for the other tables"), wait

    def _clock(self, who: Participant, due: Pairing | None) -> _Clock | None:
        """A table's own, which a referee may have changed, or for someone with no table the hall's."""
        if due is None:
            round = self._field.round
            is_waiting = who.entry.is_active and not (self._is_over or who.player.is_replaced)
            return (
                _clock(round, self._round_ends) if round and is_waiting and not round.completed_at else None
            )
        key = due.round_id, due.stage_number, due.pk if due.pk in self._own_clocks(due.round) else None
        if key not in self._clocks:
            self._clocks[key] = _clock(round_at_table(due), _("Time left"))
        return self._clocks[key]

    def _figures_of(self, entry_id: int) -> list[tuple[str, str]] | None:
        if (place := self._places.get(entry_id)) is None:
            return None
        return [(place.title or self._rank, f"{place.rank} / {place.among}"), *place.totals]

    def _seat(self, who: Participant, pairing: Pairing, seat: int) -> dict[str, Any]:
        def name(step: int) -> str:
            return _name(pairing.seating[(seat + step) % 4], is_real=who.is_member)

        return {
            "pairing": pairing.pk,
            "has_started": pairing.round.has_started,
            "round": self._title(pairing.round),
            "table": pairing.table,
            "side": str(SIDES[seat % 2]),
            "seat": str(SEAT_NAMES[seat]),
            "partner": name(2),
            "opponents": [name(1), name(3)],
        }

    def _sheet(self, pairing: Pairing, seat: int) -> _Link | None:
        if self._tournament.is_online:
            return None
        url = self._url("scorekeeping:table", pairing.token)
        if self._must_confirm(pairing, seat):
            return _("Check the result"), f"{url}#score"
        # Duplicate is scored on paper.
        return _("My table") if self._tournament.is_duplicate else _("Keep score"), url

    def _result_line(self, pairing: Pairing, side: int) -> str:
        assert pairing.result is not None
        scores = self._scores(pairing)
        figures = "" if self._tournament.is_duplicate else _score_text(pairing.result.value, side)
        verdict = _verdict(scores[side] if scores else None)
        line = f"{self._title(pairing.round)} · {verdict} {figures}".strip()
        return _("%(result)s (corrected)") % {"result": line} if pairing.result.replaces_id else line

    def _online_table(self, pairing: Pairing) -> dict[str, Any]:
        assert pairing.match is not None
        where = _("%(round)s, table %(table)s") % {
            "round": self._title(pairing.round),
            "table": pairing.table,
        }
        return {
            "key": pairing.match.key,
            "is_live": not pairing.match.is_over,
            "is_past": pairing.round != self._field.round,
            "title": f"{self._tournament.name} · {where}",
            "replay": self._url("replay:match", pairing.match.key),
            "has_outside_bot": any(player and is_outside(player.bot) for player in pairing.seating),
        }

    def _links(self, who: Participant, played: Pairing | None) -> list[_Link]:
        slug, links = self._tournament.slug, []
        if played and played.match:
            links.append((_("Replay"), self._url("replay:match", played.match.key)))
        elif played and not self._tournament.is_online:
            links.append((_("My last table"), self._url("scorekeeping:table", played.token)))
        if played and self._tournament.is_duplicate:
            links.append((_("Compare the tables"), self._url("duplicate:round", slug, played.round.number)))
        links.append((_("Standings"), self._url("public:tournament", slug)))
        if self._field.round and who.entry.status != who.entry.Status.WAITING:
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


def _score_text(result: Result, side: int) -> str:
    if result.outcome != Outcome.FORFEIT:
        return result_text(result, side)
    return _("(your side forfeited)") if result.is_forfeited_by(side) else _("(the other side forfeited)")


def _clock(round: Round, label: str) -> _Clock | None:
    """It counts down `until` a time, so the card does not change as it runs."""
    if round.starts_at:
        # It is a time of day, and the screen counts by the site's clock. Whole seconds keep the card steady.
        lead = (clock.lead() + 500) // 1000 * 1000
        return {"label": _("Starts in"), "until": _milliseconds(round.starts_at) + lead}
    if round.paused_at:
        return {"label": _("Paused"), "until": None}
    return {"label": label, "until": _milliseconds(round.ends_at)} if round.ends_at else None


def _milliseconds(at: datetime) -> int:
    return round(at.timestamp() * 1000)

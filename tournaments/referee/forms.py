"""One form for every ruling: it asks only what the kind needs."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any
from uuid import uuid4

from django import forms
from django.db.models import Q
from django.utils.functional import Promise
from django.utils.translation import gettext as _

from accounts.models import Membership, User
from core.errors import Refused
from tournaments.formats.results import LEVELS, Result
from tournaments.formats.scoring import progress
from tournaments.formats.slips import SlipField, slip_fields
from tournaments.models import Entry, Pairing, Player
from tournaments.referee.reasons import JOINER, grounds_for, in_readers_language
from tournaments.referee.requests import Kind, RulingRequest
from tournaments.referee.wording import SEATS
from tournaments.scorekeeping.selectors import sheet_of, tally_of
from tournaments.selectors.tournaments import penalties_of
from tournaments.services.people import Bot
from tournaments.wording.errors import refusing
from tournaments.wording.labels import SIDES, level_text, point_names, points_text

_MINUTES = (1, 2, 3, 5, 10, 15)
_MOST = 2**31 - 1

# A choice's label, and the fields of the order that it stands for, by its value in the form.
_Choices = Mapping[str, tuple[str | Promise, dict[str, Any]]]


class RulingForm(forms.Form):
    key = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)
    # The replay keeps this one on the step that is shown.
    event = forms.IntegerField(
        required=False, min_value=1, max_value=_MOST, widget=forms.HiddenInput({"data-replay-event": ""})
    )
    ground = forms.CharField(required=False, max_length=100)
    text = forms.CharField(required=False, max_length=500)

    def __init__(self, kind: Kind, pairing: Pairing, deal: int | None, data: Any = None) -> None:
        super().__init__(data)
        self.kind, self._pairing, self._deal = kind, pairing, deal
        self._tournament = pairing.round.tournament
        self._scheme = self._tournament.scheme
        self._choices: dict[str, _Choices] = {}
        self.grounds = grounds_for(kind, online=pairing.match_id is not None)
        self._ask()

    @property
    def questions(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name not in ("ground", "text")]

    def to_request(self) -> RulingRequest:
        """For a valid form. Raises `Refused` for a result that cannot be."""
        data = self.cleaned_data
        fields: dict[str, Any] = {"key": data["key"], "deal": self._deal, "event": data["event"]}
        for name, choices in self._choices.items():
            fields |= choices[data[name]][1] if data[name] else {}
        if data.get("new_name"):
            fields["incoming"] = data["new_name"]
        if "first" in data:
            fields["result"] = self._result()
        return RulingRequest(self.kind, JOINER.join(filter(None, (data["ground"], data["text"]))), **fields)

    def clean(self) -> None:
        data = self.cleaned_data
        if self.kind == Kind.SUBSTITUTE and bool(data.get("person")) == bool(data.get("new_name")):
            self.add_error(None, _("Choose a substitute from the list, or type a new name, but not both."))

    def _ask(self) -> None:
        kind, is_real = self.kind, self._pairing.match_id is None
        sides = {str(side): (self._side_label(side), {"sides": (side,)}) for side in (0, 1)}
        if kind in (Kind.WARN, Kind.PENALISE, Kind.DISQUALIFY, Kind.REINSTATE):
            self._choose("entry", _("Who?"), self._entries())
        if kind == Kind.SUBSTITUTE or (is_real and kind in (Kind.GRANT_LEAVE, Kind.REFUSE_LEAVE)):
            self._choose("seat", _("Who leaves?"), self._seats())
        if is_real and kind in (Kind.VOID, Kind.AWARD):
            self._ask_hand()
        match kind:
            case Kind.PENALISE:
                self._choose("amount", _("How much?"), self._amounts())
            case Kind.ADD_TIME:
                self._choose(
                    "minutes", _("How many minutes?"), {str(n): (str(n), {"minutes": n}) for n in _MINUTES}
                )
            case Kind.AWARD:
                self._choose("side", _("Who wins the hand?"), sides)
            case Kind.HEAD_START:
                self._choose("side", _("Who came late?"), sides)
                self._choose("level", _("How late?"), self._lateness())
            case Kind.FORFEIT:
                self._choose(
                    "side", _("Who forfeits?"), sides | {"both": (_("Both sides"), {"sides": (0, 1)})}
                )
                if is_real and self._pairing.result_id is None and not self._tournament.is_duplicate:
                    self._ask_score(_("%(side)s, if play had begun"), required=False)
            case Kind.SUBSTITUTE:
                self._ask_substitute()
            case Kind.CORRECT:
                self._ask_score("%(side)s", required=True)
            case Kind.LIFT:
                self._choose("penalty", _("Which penalty?"), self._penalties())

    def _choose(
        self, name: str, label: str, choices: _Choices, *, required: bool = True, blank: str = "–"
    ) -> None:
        """Radio buttons take one tap. A choice that may be left is a list with a blank line."""
        self._choices[name] = choices
        options = [(value, text) for value, (text, _fields) in choices.items()]
        self.fields[name] = forms.ChoiceField(
            label=label,
            required=required,
            choices=options if required else [("", blank), *options],
            widget=forms.RadioSelect if required else forms.Select,
            initial=options[0][0] if required and len(options) == 1 else None,
        )

    def _side_label(self, side: int) -> str:
        return f"{SIDES[side]} {' / '.join(map(str, self._pairing.sides[side]))}"

    def _entries(self) -> _Choices:
        out = (Entry.Status.DISQUALIFIED, Entry.Status.REMOVED)
        return {
            str(entry.pk): (f"{SIDES[side]} {entry}", {"entry": entry.pk})
            for side, entries in enumerate(self._pairing.sides)
            for entry in entries
            if self.kind != Kind.REINSTATE or entry.status in out
        }

    def _seats(self) -> _Choices:
        seated = enumerate(self._pairing.seating)
        return {str(seat): (f"{SEATS[seat]} {player}", {"seat": seat}) for seat, player in seated if player}

    def _amounts(self) -> _Choices:
        def of(field: str, name: str, amounts: Iterable[Decimal]) -> _Choices:
            return {
                f"{field}:{points}": (f"{name} −{points_text(points)}", {field: points}) for points in amounts
            }

        scheme = self._scheme
        match_name, level_name = point_names(scheme)
        return {
            **of("level_points", level_name, scheme.level_penalties),
            **of("match_points", match_name, scheme.match_penalties),
        }

    def _lateness(self) -> _Choices:
        label = _("Up to %(minutes)s minutes: the opponents start at %(level)s")
        choices: dict[str, tuple[str, dict[str, Any]]] = {
            str(minutes): (label % {"minutes": minutes, "level": level_text(level)}, {"level": level})
            for minutes, level in self._scheme.lateness
        }
        if sheet_of(self._pairing).head_start_level:
            choices["none"] = (_("Not late after all: take the head start away"), {})
        return choices

    def _penalties(self) -> _Choices:
        in_force = penalties_of(self._tournament).filter(pairing=self._pairing)
        return {
            str(found.pk): (f"{found.entry}: {in_readers_language(found.reason)}", {"penalty": found.pk})
            for found in in_force
        }

    def _ask_hand(self) -> None:
        """Only where a phone has finished hands to choose from."""
        label = _("Hand %(deal)s, which left the score at %(score)s")
        hands: _Choices = {
            str(hand.number): (
                label % {"deal": hand.number, "score": " : ".join(hand.shown)},
                {"deal": hand.number},
            )
            for hand in reversed(tally_of(self._pairing).hands)
        }
        if hands:
            self._choose("hand", _("Which hand?"), hands, required=False, blank=_("The hand in play"))

    def _ask_substitute(self) -> None:
        tournament = self._tournament
        entered = Player.objects.filter(entry__tournament=tournament, is_replaced=False, user__isnull=False)
        entered = entered.exclude(entry__status=Entry.Status.WITHDRAWN)
        own = [pk for side in self._pairing.side_ids for pk in side]
        reserves = entered.filter(entry__in=own, position__gte=tournament.players_per_entry)
        members = Membership.objects.filter(club=tournament.club_id).exclude(user__in=entered.values("user"))
        free = Q(pk__in=members.values("user")) | Q(pk__in=reserves.values("user"))
        people: dict[str, tuple[str, dict[str, Any]]] = {
            str(user.pk): (str(user), {"incoming": user})
            for user in User.objects.filter(free, is_anonymised=False).order_by("name")
        }
        if tournament.admits_bots:
            people["bot"] = (_("Bot"), {"incoming": Bot()})
        self._choose("person", _("Who comes in?"), people, required=False)
        online_help = _("Somebody new needs a personal link from the organiser to sit down.")
        self.fields["new_name"] = forms.CharField(
            label=_("Or somebody new, by name"),
            required=False,
            max_length=60,
            help_text=online_help if self._pairing.match_id else "",
        )

    def _slip_fields(self) -> tuple[SlipField, ...]:
        knockout = self._pairing.round.stage.is_knockout and self._tournament.tables_per_meeting == 1
        return slip_fields(self._scheme, knockout=knockout)

    def _ask_score(self, label: str, *, required: bool) -> None:
        score, *tie = self._slip_fields()
        now = self._pairing.result and getattr(self._pairing.result.value, score)
        levels = [("", "–"), *((level, level_text(level)) for level in LEVELS)]
        for side, name in enumerate(("first", "second")):
            options: dict[str, Any] = {
                "label": label % {"side": self._side_label(side)},
                "required": required,
                "initial": now[side] if now else None,
            }
            self.fields[name] = (
                forms.ChoiceField(choices=levels, **options)
                if score == SlipField.LEVELS
                else forms.IntegerField(min_value=0, max_value=9999, **options)
            )
        if tie and required:
            self.fields["tie"] = forms.TypedChoiceField(
                label=_("If the sides are level, who won the deciding hand?"),
                choices=[("", "–"), *enumerate(SIDES)],
                coerce=int,
                empty_value=None,
                required=False,
            )

    def _result(self) -> Result | None:
        data, (score, *tie) = self.cleaned_data, self._slip_fields()
        given = [data[name] not in ("", None) for name in ("first", "second")]
        if not any(given):
            return None
        if not all(given):
            raise Refused("both_scores", _("Give the score of both sides, or of neither."))
        fields: dict[str, Any] = {score: (data["first"], data["second"])}
        with refusing():
            first, second = progress(self._scheme, Result(**fields)) or (0, 0)
            if tie and first == second:
                fields[tie[0]] = data.get("tie")
            return Result(**fields)

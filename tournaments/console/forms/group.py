"""The base form of a settings page. It detects and merges concurrent edits."""

import json
from collections.abc import Mapping
from typing import Any, ClassVar

from django import forms
from django.utils.functional import Promise
from django.utils.translation import gettext as _

from core.errors import Refused
from core.forms import BoundedForm
from tournaments.console.forms._fields import column_fields
from tournaments.models import Tournament
from tournaments.services.tournaments import InvalidSettings

_ONLY_ONLINE = (
    *("ready_seconds", "tribute_seconds", "return_seconds", "lead_seconds", "play_seconds"),
    *("spectators", "spectator_delay", "public_hands"),
)


class SettingsGroup(BoundedForm):
    """`columns` are shown as they are stored. A subclass adds whatever needs converting."""

    title: ClassVar[Promise | str]
    columns: ClassVar[tuple[str, ...]] = ()
    template: ClassVar[str] = "console/settings/plain.html"

    def __init__(self, tournament: Tournament, data: Mapping[str, Any] | None = None) -> None:
        super().__init__(data)
        self.tournament = tournament
        self._shown_columns = [name for name in self.columns if _applies(name, tournament)]
        self.fields.update(column_fields(*self._shown_columns))
        self.initial = {name: getattr(tournament, name) for name in self._shown_columns}
        self.prepare()
        self._saved = {name: self._text(name, self.initial.get(name)) for name in self.fields}
        self._changed_by_others: list[str] = []
        if data is not None:
            self._merge(data)

    def prepare(self) -> None:
        """Adds a subclass's own fields and their initial values."""

    def settings(self) -> dict[str, Any]:
        """The arguments for `update_tournament`."""
        return {name: self.cleaned_data[name] for name in self._shown_columns}

    @property
    def seen(self) -> str:
        """The saved values, which the page posts back to tell the visitor's edits from a colleague's."""
        return json.dumps(self._saved)

    def full_clean(self) -> None:
        super().full_clean()
        if self._changed_by_others:
            message = _(
                "A colleague has just changed these settings, so yours are not saved yet. "
                "Check them and save again."
            )
            self.add_error(None, message)
        for name in self._changed_by_others:
            self.add_error(name, _("A colleague has set this to: %(value)s") % {"value": self._shown(name)})

    def _merge(self, data: Mapping[str, Any]) -> None:
        """Keeps what the visitor changed, and takes the colleague's value for everything else."""
        seen = _read_seen(data.get("seen", ""))
        self._changed_by_others = [name for name, text in self._saved.items() if text != seen.get(name, "")]
        merged = dict(data.items())
        for name in self._changed_by_others:
            typed = self.fields[name].widget.value_from_datadict(data, {}, name)
            if self._text(name, typed) == seen.get(name, ""):
                merged[name] = self._saved[name]
        self.data = merged

    def _text(self, name: str, value: object) -> str:
        if isinstance(self.fields[name], forms.BooleanField):
            return "on" if value else ""
        return "" if value is None else str(value).replace("\r\n", "\n")

    def _shown(self, name: str) -> str:
        field, text = self.fields[name], self._saved[name]
        if isinstance(field, forms.BooleanField):
            return _("Yes") if text else _("No")
        return str(dict(getattr(field, "choices", ())).get(text, text)) or "–"


def _applies(column: str, tournament: Tournament) -> bool:
    """`admits_bots` stays while it is on, so that it can be turned off in a tournament no longer online."""
    if column == "admits_bots":
        return tournament.is_online or tournament.admits_bots
    return tournament.is_online or column not in _ONLY_ONLINE


def _read_seen(text: str) -> dict[str, Any]:
    try:
        seen = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return seen if isinstance(seen, dict) else {}


def show_refusal(form: forms.Form, refusal: Refused) -> None:
    """Puts each error under its field, or at the top if the form has no such field."""
    errors = refusal.errors if isinstance(refusal, InvalidSettings) else {"": [str(refusal)]}
    for name, messages in errors.items():
        for message in messages:
            form.add_error(name if name in form.fields else None, message)

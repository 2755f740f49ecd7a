"""Starting a tournament from a template or an earlier one, and keeping a club's templates."""

from datetime import date
from typing import Any

from django.db import IntegrityError, transaction
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.actors import Actor
from accounts.models import Club
from core.errors import Refused
from tournaments.formats.errors import SchemeError
from tournaments.formats.scheme import Scheme
from tournaments.models import ClubTemplate, Tournament
from tournaments.models.tournament import FORMAT_SETTINGS
from tournaments.selectors.templates import Template, settings_of, template_of, without_format
from tournaments.services._formats import settle_plan
from tournaments.services.changes import require_organiser
from tournaments.services.tournaments import InvalidSettings, create_tournament, update_tournament
from tournaments.wording.errors import error_text

_LONGEST_NAME = 100

tournament_copied = Signal()
"""Sent with `source_id` and `copy`, inside the transaction that makes the copy."""


def copy_tournament(source: Tournament, *, by: Actor, **changes: Any) -> Tournament:
    """A new tournament of the same club, with its settings but for `changes`, and no entries."""
    return create_from_template(source.club, template_of(source), by=by, **changes)


@transaction.atomic
def create_from_template(club: Club, template: Template, *, by: Actor, **changes: Any) -> Tournament:
    """`changes` are settings. The date is today's unless it is among them, and `scoring` may be a part."""
    # Such as `round_count`, which has to be applied to the template's plan.
    later = (
        {} if "plan" in changes else {name: changes.pop(name) for name in FORMAT_SETTINGS & changes.keys()}
    )
    tournament = create_tournament(club, by=by, **merged_settings(template, changes))
    if later:
        update_tournament(tournament, by=by, **later)
        tournament.refresh_from_db()
    if template.source_id:
        tournament_copied.send(sender=Tournament, source_id=template.source_id, copy=tournament)
    return tournament


def merged_settings(template: Template, changes: dict[str, Any]) -> dict[str, Any]:
    settings = template.settings_on(changes.get("date") or timezone.localdate())
    settings.setdefault("name", template.name)
    if "plan" in changes:
        settings = without_format(settings)
    # Duplicate has its own scoring, for pairs and for teams.
    if settings.get("is_duplicate") or changes.get("is_duplicate"):
        settings.pop("scoring", None)
    elif "scoring" in changes:
        try:
            scheme = Scheme.from_json(settings.get("scoring", {})).changed(changes["scoring"])
        except SchemeError as error:
            raise InvalidSettings({"scoring": [error_text(error)]}) from None
        changes = changes | {"scoring": scheme.to_json()}
    return settings | changes


def tournament_like(template: Template, day: date) -> Tournament:
    """An unsaved one with its plan written out, to fill in a form. Its other settings are not checked."""
    settings = template.settings_on(day)
    tournament = Tournament(**settings)
    if "plan" not in settings:
        settle_plan(None, tournament, settings.keys())
    return tournament


def save_template(tournament: Tournament, name: str, *, by: Actor) -> ClubTemplate:
    """Later changes to the tournament do not reach it."""
    require_organiser(tournament, by)
    settings = {key: value for key, value in settings_of(tournament).items() if key != "name"}
    return _saved_as(ClubTemplate(club=tournament.club, settings=settings), name)


def rename_template(template: ClubTemplate, name: str, *, by: Actor) -> ClubTemplate:
    require_organiser(Tournament(club=template.club), by)
    return _saved_as(template, name)


def delete_template(template: ClubTemplate, *, by: Actor) -> None:
    """Tournaments that were made from it are not affected."""
    require_organiser(Tournament(club=template.club), by)
    template.delete()


def _saved_as(template: ClubTemplate, name: str) -> ClubTemplate:
    template.name = " ".join(name.split())
    if not (0 < len(template.name) <= _LONGEST_NAME and template.name.isprintable()):
        raise Refused("bad_name", _("Give the template a name, in up to 100 ordinary characters."))
    try:
        with transaction.atomic():
            template.save()
    except IntegrityError as error:
        message = _("The club already has a template called “%(name)s”.") % {"name": template.name}
        raise Refused("name_taken", message) from error
    return template

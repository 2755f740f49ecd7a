"""Creating a tournament and changing its settings."""

import secrets
from copy import copy
from typing import Any

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _

from accounts.actors import Actor
from accounts.models import Club
from games.models import Match
from games.services.matches import recheck_spectators
from tournaments.formats.awards import Band
from tournaments.models import Decision, Round, Tournament
from tournaments.selectors.entries import places_by_workplace
from tournaments.selectors.progress import has_rounds_left
from tournaments.services import _course
from tournaments.services._formats import settle_plan
from tournaments.services._settings_changes import (
    SHAPE_EVERY_DRAW,
    check_change,
    fixed_keys,
    is_reshaped,
    update_stages,
)
from tournaments.services._settings_checks import (
    InvalidSettings,
    check_logo,
    check_prizes,
    check_stages,
    settle_scoring,
)
from tournaments.services.changes import (
    locked_tournament,
    log,
    outdate_draw,
    require_organiser,
    require_uncancelled,
    stale,
    touch,
    waiting_round,
)
from tournaments.services.entries import fill_from_waiting_list
from tournaments.services.steps import recording

__all__ = [
    "SETTINGS",
    "SHAPE_EVERY_DRAW",
    "InvalidSettings",
    "apply_settings",
    "create_tournament",
    "fixed_keys",
    "preview_settings",
    "update_tournament",
]

SETTINGS = tuple(f.name for f in Tournament._meta.fields if f.editable and f.name not in ("id", "club"))
"""The names that `create_tournament` and `update_tournament` take."""

_AFFECT_A_DRAW = {"scoring", "requires_check_in"}


@transaction.atomic
def create_tournament(club: Club, *, by: Actor, **settings: Any) -> Tournament:
    """Only `name` is needed. Without a `slug`, one is made up."""
    tournament = Tournament(club=club)
    require_organiser(tournament, by)
    settings = _with_awards(tournament, settings)
    _assign(tournament, settings)
    tournament.slug = tournament.slug or _free_slug(tournament)
    _settle(None, tournament, settings)
    with recording(0) as capture:
        _save(tournament)
        capture.tournament_id = tournament.pk
        update_stages(None, tournament)
        log(tournament, "created", by)
    touch(tournament.pk)
    tournament.refresh_from_db(fields=["version", "settled_version"])
    return tournament


def update_tournament(
    tournament: Tournament, *, by: Actor, revision: int | None = None, **settings: Any
) -> Tournament:
    """Changes the settings that are given. Those that shaped a stage already drawn are refused."""
    with locked_tournament(tournament.pk) as tournament:
        require_organiser(tournament, by)
        if revision not in (None, tournament.revision):
            raise stale()
        apply_settings(tournament, settings, by)
        return tournament


def apply_settings(tournament: Tournament, settings: dict[str, Any], by: Actor) -> None:
    """For a caller that holds the tournament's lock, and has decided that `by` may."""
    require_uncancelled(tournament)
    before = Tournament.objects.get(pk=tournament.pk)
    settings = _with_awards(tournament, settings)
    _assign(tournament, settings)
    _settle(before, tournament, settings)
    changed = [name for name in SETTINGS if getattr(tournament, name) != getattr(before, name)]
    if changed:
        check_change(before, tournament, given=set(changed) & settings.keys())
        # Not the number of a change that was undone, which an open form may still carry.
        made = Decision.with_undone.filter(tournament=tournament, kind="settings_changed").count()
        tournament.revision = max(tournament.revision, made + 1) + 1
        _save(tournament)
        log(tournament, "settings_changed", by, settings=[name for name in changed if name in settings])
        _follow_change(before, tournament, set(changed), by)


def preview_settings(tournament: Tournament, **settings: Any) -> Tournament:
    """The tournament, which may be a new one, as these settings would leave it. Nothing is stored.

    Refuses what `create_tournament` or `update_tournament` would.
    """
    before, after = tournament if tournament.pk else None, copy(tournament)
    settings = _with_awards(after, settings)
    _assign(after, settings)
    after.slug = after.slug or _free_slug(after)
    _settle(before, after, settings)
    if before:
        check_change(before, after, given={n for n in settings if getattr(after, n) != getattr(before, n)})
    return after


def _assign(tournament: Tournament, settings: dict[str, Any]) -> None:
    for name, value in settings.items():
        if name not in SETTINGS:
            raise InvalidSettings({name: [_("There is no setting called %(setting)s.") % {"setting": name}]})
        setattr(tournament, name, value.replace("\0", "").strip() if isinstance(value, str) else value)


def _with_awards(tournament: Tournament, settings: dict[str, Any]) -> dict[str, Any]:
    """`awards` is the API's older name for the prizes of the whole field, and leaves the others alone."""
    if "awards" not in settings:
        return settings
    rest = {name: value for name, value in settings.items() if name != "awards"}
    awards, prizes = settings["awards"] or [], rest.get("prizes", tournament.prizes) or []
    if tournament.pk and awards == tournament.awards:
        return rest
    for name, bands in (("awards", awards), ("prizes", prizes)):
        try:
            Tournament._meta.get_field("prizes").run_validators(bands)
        except ValidationError as error:
            raise InvalidSettings({name: error.messages}) from error
    return rest | {"prizes": [*awards, *(band for band in prizes if not Band(**band).is_overall)]}


def _settle(before: Tournament | None, tournament: Tournament, settings: dict[str, Any]) -> None:
    """Checks the settings, and writes out in full the plan and the scoring that they come to."""
    fixed = [field.name for field in Tournament._meta.fields if not field.editable]
    try:
        tournament.clean_fields(exclude=[*fixed, "plan"])
        settle_plan(before, tournament, settings.keys())
        tournament.full_clean(exclude=fixed)
    except ValidationError as error:
        raise InvalidSettings(error.message_dict) from error
    if before is None and "date" not in settings:
        days = (day for stage in tournament.stage_plans for day in stage.dates)
        tournament.date = min(days, default=tournament.date)
    settle_scoring(before, tournament, settings.keys())
    check_stages(before, tournament)
    if before is None or (before.prizes, before.plan) != (tournament.prizes, tournament.plan):
        check_prizes(tournament)
    if before and tournament.logo not in ("", before.logo):
        check_logo(tournament)


def _save(tournament: Tournament) -> None:
    try:
        tournament.save()
    except IntegrityError as error:
        if "slug" not in str(error):
            raise
        raise InvalidSettings({"slug": [_("This short name has just been taken.")]}) from error


def _free_slug(tournament: Tournament) -> str:
    stem = slugify(tournament.name)[:40].strip("-")
    if len(stem) < 5:
        stem = f"{timezone.localdate():%Y%m%d}"
    return f"{stem}-{secrets.token_hex(2)}" if Tournament.objects.filter(slug=stem).exists() else stem


def _follow_change(before: Tournament, tournament: Tournament, changed: set[str], by: Actor) -> None:
    if "plan" in changed:
        update_stages(before, tournament)
    if changed & {"spectators", "visibility"}:
        matches = Match.objects.filter(pairing__round__tournament=tournament)
        recheck_spectators(matches.values_list("pk", flat=True))
    if "capacity" in changed:
        fill_from_waiting_list(tournament)
    if "workplace_quota" in changed and before.workplace_quota:
        full = [
            name for name, held in places_by_workplace(tournament).items() if held >= before.workplace_quota
        ]
        fill_from_waiting_list(tournament, workplaces=full)
    if changed & _AFFECT_A_DRAW or is_reshaped(
        before, tournament, "apart", "draw", "scoring", "dates", "overall"
    ):
        outdate_draw(tournament)
    if is_reshaped(
        before, tournament, "system", "rounds", "double", "survivors", "takes"
    ) and has_rounds_left(tournament):
        _course.reopen(tournament, by)
    if "break_seconds" in changed and not waiting_round(tournament).exists():
        last = tournament.rounds.last()
        if last is None or last.status == Round.Status.CLOSED or last.completed_at:
            _course.advance_soon(tournament, wanted=last is not None)

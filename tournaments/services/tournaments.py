"""Creating a tournament and changing its settings."""

import secrets
from typing import Any

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _

from accounts.actors import Actor
from accounts.models import Club
from core.errors import Refused
from games.models import Match
from games.selectors import LIVE
from games.services.matches import recheck_spectators
from tournaments.formats.errors import ResultError
from tournaments.formats.slips import check_result
from tournaments.models import Format, Player, Round, Stage, Tournament
from tournaments.selectors.progress import stage_to_draw
from tournaments.selectors.results import TournamentResults
from tournaments.services import _course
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

SETTINGS = tuple(f.name for f in Tournament._meta.fields if f.editable and f.name not in ("id", "club"))
"""The names that `create_tournament` and `update_tournament` take."""

_Kind = Stage.Kind
_STAGES = {
    Format.SWISS: [_Kind.SWISS],
    Format.SWISS_KNOCKOUT: [_Kind.SWISS, _Kind.KNOCKOUT],
    Format.ROUND_ROBIN: [_Kind.ROUND_ROBIN],
    Format.GROUPS_KNOCKOUT: [_Kind.GROUPS, _Kind.KNOCKOUT],
    Format.KNOCKOUT: [_Kind.KNOCKOUT],
    Format.DOUBLE_KNOCKOUT: [_Kind.DOUBLE_KNOCKOUT],
    Format.INDIVIDUAL: [_Kind.INDIVIDUAL],
}
_SHAPE_THE_FIRST_STAGE = {
    "is_online",
    "seed",
    "first_round",
    "group_count",
    "team_size",
    "is_duplicate",
    "board_count",
}
_SHAPE_THE_KNOCKOUT = {"knockout_size", "third_place"}
_AFFECT_A_DRAW = {"scoring", "keep_clubs_apart", "requires_check_in"}


class InvalidSettings(Refused):
    """`errors` has the messages for each setting, as a form wants them."""

    def __init__(self, errors: dict[str, list[str]]) -> None:
        labels = {field.name: field.verbose_name for field in Tournament._meta.fields}
        lines = [f"{labels.get(name, name)}: {' '.join(messages)}" for name, messages in errors.items()]
        super().__init__("invalid_settings", " ".join(lines))
        self.errors = errors


@transaction.atomic
def create_tournament(club: Club, *, by: Actor, **settings: Any) -> Tournament:
    """Only `name` is needed. Without a `slug`, one is made up."""
    tournament = Tournament(club=club)
    require_organiser(tournament, by)
    _assign(tournament, settings)
    tournament.slug = tournament.slug or _free_slug(tournament)
    _validate(tournament)
    _save(tournament)
    _sync_stages(tournament)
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
    _assign(tournament, settings)
    _validate(tournament)
    changed = [name for name in SETTINGS if getattr(tournament, name) != getattr(before, name)]
    if changed:
        _check_change(before, tournament, set(changed))
        tournament.revision += 1
        _save(tournament)
        log(tournament, "settings_changed", by, settings=changed)
        _follow_change(tournament, set(changed), by)


def _assign(tournament: Tournament, settings: dict[str, Any]) -> None:
    for name, value in settings.items():
        if name not in SETTINGS:
            raise InvalidSettings({name: [_("There is no setting called %(setting)s.") % {"setting": name}]})
        setattr(tournament, name, value.replace("\0", "").strip() if isinstance(value, str) else value)


def _validate(tournament: Tournament) -> None:
    try:
        tournament.full_clean(exclude=[f.name for f in Tournament._meta.fields if not f.editable])
    except ValidationError as error:
        raise InvalidSettings(error.message_dict) from error
    has_limit = tournament.hand_limit or tournament.match_minutes
    if tournament.is_online and tournament.rules.fixed_level and not has_limit:
        message = _("At one fixed level nobody passes A, so a match needs a limit on hands or time.")
        raise InvalidSettings({"match_hands": [message]})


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


def _check_change(before: Tournament, after: Tournament, changed: set[str]) -> None:
    def refuse(names: set[str], message: str) -> None:
        if names & changed:
            raise InvalidSettings({name: [message] for name in sorted(names & changed)})

    drawn = _(
        "This cannot change once the stage has been drawn. If no round has started, discard the draw first."
    )
    kinds = _STAGES[after.system]
    for stage in before.stages.filter(rounds__isnull=False).distinct():
        if kinds[stage.number - 1 : stage.number] != [stage.kind]:
            refuse({"format", "team_format"}, drawn)
        refuse(_SHAPE_THE_KNOCKOUT if stage.is_knockout else set(), drawn)
        refuse(_SHAPE_THE_FIRST_STAGE if stage.number == 1 else {"round_count", "double_round_robin"}, drawn)
        if stage.is_round_robin and before.double_round_robin:
            refuse({"double_round_robin"}, drawn)
        if not stage.has_fixed_schedule and (after.round_count or 0) < stage.rounds.count():
            refuse({"round_count"}, _("More rounds than that have already been drawn."))
    if _entry_kind(before) != _entry_kind(after) and before.entries.exists():
        refuse(
            {"format"},
            _("Pairs, individuals and teams cannot be turned into each other. Delete the entries first."),
        )
    if (
        not after.admits_bots
        and Player.objects.filter(entry__tournament=after, user=None, is_replaced=False).exists()
    ):
        refuse({"admits_bots"}, _("Bots have already entered."))
    # A table ends by the scoring that it began with, and its result has to fit.
    live_tables = Match.objects.filter(pairing__round__tournament=after, status__in=LIVE)
    if _table_terms(before) != _table_terms(after) and live_tables.exists():
        refuse({"scoring"}, _("How a match is decided cannot change while online tables are playing."))
    if "scoring" in changed and not _can_score_every_result(after):
        refuse({"scoring"}, _("The results already entered lack what this scoring needs."))


def _table_terms(tournament: Tournament) -> tuple[object, ...]:
    scheme = tournament.scheme
    return scheme.basis, scheme.last_hand_breaks_tie, scheme.hand_count, scheme.hand_values


def _entry_kind(tournament: Tournament) -> str | None:
    return tournament.format if tournament.format in (Format.INDIVIDUAL, Format.TEAM) else None


def _can_score_every_result(after: Tournament) -> bool:
    """And without changing who went through a knockout."""
    old, new = TournamentResults(Tournament.objects.get(pk=after.pk)), TournamentResults(after)
    try:
        for part in new.stages:
            for result in {result for fixture in part.fixtures for result in fixture.results}:
                check_result(new.scheme, result)
            if any(old.winner(fixture) != new.winner(fixture) for fixture in part.nodes.values()):
                return False
    except ResultError:
        return False
    return True


def _follow_change(tournament: Tournament, changed: set[str], by: Actor) -> None:
    if changed & {"format", "team_format"}:
        _sync_stages(tournament)
    if "round_count" in changed:
        open_ended = tournament.stages.filter(kind__in=[_Kind.SWISS, _Kind.INDIVIDUAL])
        open_ended.update(round_count=tournament.round_count)
    if changed & {"spectators", "visibility"}:
        matches = Match.objects.filter(pairing__round__tournament=tournament)
        recheck_spectators(matches.values_list("pk", flat=True))
    if "capacity" in changed:
        fill_from_waiting_list(tournament)
    if changed & _AFFECT_A_DRAW:
        outdate_draw(tournament)
    if changed & {"round_count", "format", "team_format", "double_round_robin"} and stage_to_draw(
        TournamentResults(tournament)
    ):
        _course.reopen(tournament, by)
    if "break_seconds" in changed and not waiting_round(tournament).exists():
        last = tournament.rounds.last()
        if last is None or last.status == Round.Status.CLOSED or last.completed_at:
            _course.advance_soon(tournament, wanted=last is not None)


def _sync_stages(tournament: Tournament) -> None:
    kinds = _STAGES[tournament.system]
    tournament.stages.filter(number__gt=len(kinds)).delete()
    for number, kind in enumerate(kinds, 1):
        Stage.objects.update_or_create(tournament=tournament, number=number, defaults={"kind": kind})

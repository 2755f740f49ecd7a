"""What a new tournament can start from: a built-in template, a club's own, or an earlier tournament."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass
from datetime import date
from typing import Any

from accounts.models import Club
from tournaments.models import ClubTemplate, Format, Tournament
from tournaments.models.tournament import FORMAT_SETTINGS
from tournaments.wording.gallery import examples

# With the same seed, the same entries would get the same draw again.
_NEVER_COPIED = ("id", "club", "slug", "seed")


@dataclass(frozen=True, slots=True)
class Template:
    """`settings` are arguments for `create_tournament`. `entries` is a usual number of them, if known."""

    key: str
    name: str
    about: str
    settings: Mapping[str, Any]
    is_own: bool = True
    entries: int | None = None
    # The tournament that it copies, if any.
    source_id: int | None = None

    def settings_on(self, day: date) -> dict[str, Any]:
        """For a tournament on this day. The days of its stages move by as much."""
        settings = deepcopy(dict(self.settings))
        shift = day - date.fromisoformat(str(settings.get("date", day)))
        for stage in settings.get("plan", ()):
            if stage.get("dates"):
                stage["dates"] = [_moved(each, shift.days) for each in stage["dates"]]
        return settings | {"date": day}


def _moved(day: str, days: int) -> str:
    # Kept within the calendar, so that a wild date is refused by the plan's own check.
    number = date.fromisoformat(day).toordinal() + days
    return date.fromordinal(max(1, min(number, date.max.toordinal()))).isoformat()


def settings_of(tournament: Tournament) -> dict[str, Any]:
    """Every setting that a copy takes over. A new field of the model is one by default."""
    settings = {
        field.name: field.value_from_object(tournament)
        for field in Tournament._meta.fields
        if field.editable and field.name not in _NEVER_COPIED
    }
    if tournament.is_cancelled:
        settings |= {
            "visibility": tournament.decisions.filter(kind="cancelled").latest("pk").detail["visibility"]
        }
    if tournament.has_own_plan:
        return without_format(settings)
    return {name: value for name, value in settings.items() if name != "plan"}


def without_format(settings: Mapping[str, Any]) -> dict[str, Any]:
    """To go with a plan, which says all that a format does except that the entries are teams."""
    teams = {"format": Format.TEAM.value} if settings.get("format") == Format.TEAM else {}
    return {name: value for name, value in settings.items() if name not in FORMAT_SETTINGS} | teams


def template_of(tournament: Tournament) -> Template:
    return Template(
        "copy", tournament.name, tournament.plan_name, settings_of(tournament), source_id=tournament.pk
    )


def saved_template(saved: ClubTemplate) -> Template:
    settings = saved.settings
    described = Tournament(format=settings.get("format", Format.SWISS), has_own_plan="plan" in settings)
    described.plan = settings.get("plan", described.plan)
    return Template(str(saved.pk), saved.name, described.plan_name, settings)


def templates_for(clubs: Iterable[Club]) -> dict[str, Template]:
    """By key: the clubs' own, and then the built-in ones."""
    own = map(saved_template, ClubTemplate.objects.filter(club__in=clubs))
    built_in = (
        Template(key, each.name, each.about, each.settings, is_own=False, entries=each.entries)
        for key, each in examples().items()
    )
    return {template.key: template for template in (*own, *built_in)}

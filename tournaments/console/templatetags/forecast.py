"""A forecast in words."""

from django import template
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.selectors.forecast import Forecast, StageSize
from tournaments.wording.plans import stage_name

register = template.Library()
register.filter("stage_name", stage_name)


@register.filter
def about_hours(minutes: int) -> str:
    """Rounded up to the half hour, since a hall is booked by it."""
    return _("about %(hours)s h") % {"hours": f"{-(-minutes // 30) / 2:g}"}


@register.filter
def stage_figures(size: StageSize) -> str:
    parts = [ngettext("%(count)s entry", "%(count)s entries", size.entries) % {"count": size.entries}]
    if len(size.groups) > 1:
        sizes = "–".join(map(str, sorted({min(size.groups), max(size.groups)})))
        parts.append(_("%(count)s groups of %(size)s") % {"count": len(size.groups), "size": sizes})
    rounds = {"first": size.first_round, "last": size.last_round}
    parts.append((_("rounds %(first)s–%(last)s") if len(size.tables) > 1 else _("round %(first)s")) % rounds)
    parts.append(
        ngettext("%(count)s table", "%(count)s tables", max(size.tables)) % {"count": max(size.tables)}
    )
    if (days := len(set(size.stage.dates))) > 1:
        parts.append(
            _("%(hours)s on each of %(days)s days")
            % {"hours": about_hours(size.minutes // days), "days": days}
        )
    else:
        parts.append(about_hours(size.minutes))
    return " · ".join(parts)


@register.filter
def assumptions(forecast: Forecast) -> str:
    text = _("For %(count)s entries, with breaks of %(pause)s minutes.")
    if guessed := sorted({size.match_minutes for size in forecast.stages if not size.is_timed}):
        text += " " + _("A match with no time limit is taken as %(minutes)s minutes.")
    return text % {
        "count": forecast.entries,
        "pause": forecast.break_minutes,
        "minutes": " / ".join(map(str, guessed)),
    }

"""The tabs above every page for officials."""

from typing import Any

from django import template
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tournaments.models import Tournament
from tournaments.permissions import has_boards_to_play, may_organise
from tournaments.selectors.history import sentences
from tournaments.selectors.steps import latest_step
from tournaments.ui.next_step import round_fingerprint, step_context
from tournaments.wording.plans import stage_name

register = template.Library()

# The page, its label, and whether a referee may open it.
_TABS = (
    ("console:dashboard", _("Dashboard"), True),
    ("rosters:entries", pgettext_lazy("tab", "Entries"), False),
    ("console:rounds", pgettext_lazy("tab", "Rounds"), False),
    ("console:results", pgettext_lazy("tab", "Results"), True),
    ("referee:desk", pgettext_lazy("tab", "Referee"), True),
    ("wall:index", pgettext_lazy("tab", "Wall and paper"), True),
    ("console:history", pgettext_lazy("tab", "History"), True),
    ("console:settings", pgettext_lazy("tab", "Settings"), False),
)


@register.inclusion_tag("ui/console_tabs.html", takes_context=True)
def console_tabs(context: template.RequestContext, tournament: Tournament) -> dict[str, Any]:
    """The tabs that the visitor may open. All the pages of another app are under its one tab."""
    request = context.request
    app = request.resolver_match.app_name if request.resolver_match else ""
    if app == "duplicate":
        app = "wall" if request.path.startswith(reverse("wall:index", args=[tournament.slug])) else "console"
    is_organiser = may_organise(request.user, tournament)
    tabs: list[dict[str, Any]] = []
    for page, label, for_referees in _TABS:
        if is_organiser or for_referees:
            address = reverse(page, args=[tournament.slug])
            is_current = page.startswith(f"{app}:") and (app != "console" or request.path.startswith(address))
            tabs.append({"address": address, "label": label, "is_current": is_current})
    # The dashboard's URL is a prefix of the others, so it needs an exact match.
    tabs[0]["is_current"] = request.path == tabs[0]["address"]
    shown: dict[str, Any] = {"tournament": tournament, "tabs": tabs, "is_organiser": is_organiser}
    if not has_boards_to_play(request.user, tournament) and (step := latest_step(tournament)) and step.line:
        shown["undo"] = {"line": step.line_id, "text": sentences(tournament, [step.line])[0]}
    # The entries page also offers the draw, which is the step after adding entries.
    is_entries = request.path == reverse("rosters:entries", args=[tournament.slug])
    return shown | step_context(request, tournament, "rounds") if is_entries else shown


register.filter("round_fingerprint", round_fingerprint)
register.filter("stage_name", stage_name)

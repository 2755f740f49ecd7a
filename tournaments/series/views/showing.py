"""A series as anyone may see it."""

from typing import cast

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from accounts.actors import Visitor
from accounts.models import Club
from accounts.roles import is_organiser, role_in
from tournaments.exports import download
from tournaments.series.forms import AdjustmentForm
from tournaments.series.models import Series
from tournaments.series.selectors import Row, rule_text, table_file, table_of, visible_series
from tournaments.wording.labels import points_text

_ROWS_A_PAGE = 100
_LEGS_SHOWN = 8
_ROWS_IN_A_PICTURE = 300


@require_safe
@never_cache
def index(request: HttpRequest, slug: str) -> HttpResponse:
    club = get_object_or_404(Club, slug=slug)
    found = list(visible_series(club, request.user))
    if not found and role_in(request.user, club.pk) is None:
        raise Http404
    context = {"club": club, "found": found, "is_organiser": is_organiser(request.user, club.pk)}
    return render(request, "series/index.html", context)


@require_safe
@never_cache
def table(request: HttpRequest, slug: str, series: str) -> HttpResponse:
    shown = _series(request.user, slug, series)
    found, search = table_of(shown, request.user), request.GET.get("q", "").strip()[:60]
    listed = found.search(search) if search else found
    # A paginator only counts and slices.
    page = Paginator(cast("list[Row]", listed), _ROWS_A_PAGE).get_page(request.GET.get("page"))
    counted = found.counted_legs
    latest = counted[-_LEGS_SHOWN:]
    rows = [(row, [row.score_in(leg) for leg in latest]) for row in page]
    final = shown.final
    is_final_shown = (
        final and not final.is_cancelled and (not found.is_public or final.visibility == "public")
    )
    context = {
        "series": shown,
        "table": found,
        "page": page,
        "rows": rows,
        "latest": latest,
        "counted": {leg.pk for leg in counted},
        "mine": found.row_of(request.user),
        "search": search,
        "rules": rule_text(shown),
        "final": final if is_final_shown else None,
        "is_organiser": is_organiser(request.user, shown.club_id),
    }
    return render(request, "series/table.html", context)


@require_safe
@never_cache
def row(request: HttpRequest, slug: str, series: str, row: str) -> HttpResponse:
    return row_page(request, _series(request.user, slug, series), row, AdjustmentForm())


def row_page(request: HttpRequest, series: Series, row_id: str, form: AdjustmentForm) -> HttpResponse:
    if not (rows := table_of(series, request.user).with_ids([row_id])):
        raise Http404
    may_adjust = is_organiser(request.user, series.club_id)
    context = {"series": series, "row": rows[0], "form": form if may_adjust else None}
    return render(request, "series/row.html", context)


@require_safe
@never_cache
def picture(request: HttpRequest, slug: str, series: str) -> HttpResponse:
    """Names are masked whoever asks, because the picture is made to be passed on."""
    shown = _series(request.user, slug, series)
    found = table_of(shown, request.user, masked=True)
    asked = request.GET.get("top")
    rows = found.down_to({"10": 10, "30": 30}.get(asked or "", _ROWS_IN_A_PICTURE))
    listing = {
        "title": _("Events counted: %(count)s") % {"count": len(found.counted_legs)},
        "columns": [
            (_("Rank"), "key"),
            (shown.get_ranks_display(), "name"),
            (_("Events played"), "figure"),
            (pgettext("series", "Points"), "figure"),
        ],
        "rows": [
            [
                [str(each.rank or "–")],
                [each.name, each.qualification],
                [str(each.played)],
                [points_text(each.points)],
            ]
            for each in rows
        ],
    }
    content = {"title": shown.name, "subtitle": shown.club.name, "lists": [listing]}
    return render(request, "series/picture.html", {"series": shown, "content": content})


@require_safe
@never_cache
@xframe_options_exempt
def embed(request: HttpRequest, slug: str, series: str) -> HttpResponse:
    """The public's table, whoever is signed in."""
    shown, asked = _series(AnonymousUser(), slug, series), request.GET.get("language")
    with translation.override(asked if asked in dict(settings.LANGUAGES) else translation.get_language()):
        found = table_of(shown, AnonymousUser())
        context = {"series": shown, "rows": found.down_to(_ROWS_A_PAGE), "count": len(found.counted_legs)}
        return render(request, "series/embed.html", context)


@require_safe
@never_cache
def export(request: HttpRequest, slug: str, series: str, extension: str) -> HttpResponse:
    shown = _series(request.user, slug, series)
    return download([table_file(table_of(shown, request.user))], shown.name, extension)


def _series(visitor: Visitor, club: str, slug: str) -> Series:
    return get_object_or_404(visible_series(get_object_or_404(Club, slug=club), visitor), slug=slug)

"""A series in words, and its table as a file."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.exports import Table, Value
from tournaments.formats.series import as_points
from tournaments.series.models import Series
from tournaments.series.selectors._table import Row, SeriesTable
from tournaments.wording.labels import points_text
from tournaments.wording.prizes import listed


def rule_text(series: Series) -> list[str]:
    """How it is ranked and who qualifies, a sentence each."""
    rule, said = series.rule, []
    if rule.place_points is None:
        said.append(_("%(points)s count.") % {"points": series.get_points_from_display()})
    elif rule.place_points:
        amounts = listed(points_text(as_points(each)) for each in rule.place_points)
        said.append(_("From first place down, an event gives %(points)s.") % {"points": amounts})
    sentences = [
        (
            series.is_by_places and series.other_points and points_text(series.other_points),
            _("Any lower place earns %(n)s."),
        ),
        (rule.adds_entries, _("A workplace has the points of its entries.")),
        (rule.best, _("The best %(n)s events count.")),
        (rule.is_average, _("The total is their average.")),
        (rule.least_attendance, _("It takes %(n)s events to be ranked and to qualify.")),
        (rule.qualify_each == 1, _("The winner of each event qualifies.")),
        (rule.qualify_each > 1 and rule.qualify_each, _("The best %(n)s of each event qualify.")),
        (rule.qualify_top, _("The top %(n)s of the table qualify.")),
        (
            rule.qualify_each and rule.pass_down,
            _("The place of somebody who has already qualified goes to the next."),
        ),
        (True, _("Equal points share a rank.")),
    ]
    return said + [sentence % {"n": value} for value, sentence in sentences if value]


def table_file(table: SeriesTable) -> Table:
    """With a column for each event. Points that do not count are text, in brackets."""
    legs = table.counted_legs
    headings = [
        *(_("Rank"), table.series.get_ranks_display(), pgettext("series", "Points"), _("Events played")),
        *(_("Qualification"), _("Adjustment"), _("Reason")),
        *(f"{leg.date.isoformat()} {leg.name}" for leg in legs),
    ]

    def cells(row: Row) -> list[Value]:
        scores: dict[int, Value] = {
            each.leg.pk: each.points if each.is_counted else f"[{points_text(each.points)}]"
            for each in row.scores
        }
        return [
            *(row.rank, row.name, row.points, row.played, row.qualification),
            row.adjustment if row.adjustments else None,
            "; ".join(each.reason for each in row.adjustments),
            *(scores.get(leg.pk) for leg in legs),
        ]

    return Table(table.series.name, headings, [cells(row) for row in table.rows])

"""One entry's place in each stage, and what parts it from its neighbours there."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.formats.plan import PartBy
from tournaments.formats.tie_breaks import RULES, TieBreak
from tournaments.selectors.standing_columns import figure_text
from tournaments.selectors.standing_tables import StandingsTable, StandingsTables, TableRow
from tournaments.selectors.standings import StageStandings, Standing
from tournaments.wording.labels import TIE_BREAKS


@dataclass(frozen=True, slots=True)
class StagePlace:
    """`reasons` are sentences, about the entry above it and the one below."""

    table: StandingsTable
    row: TableRow
    among: int
    reasons: list[str]

    @property
    def figures(self) -> list[tuple[str, str]]:
        return list(zip((column.heading for column in self.table.columns), self.row.cells, strict=True))


def stage_places(tables: StandingsTables, entry_id: int) -> list[StagePlace]:
    """The latest stage first. In a stage with groups it is the place in the group. Names are masked."""
    places = []
    for stage in reversed(tables.standings.stages if tables.standings.after_round else []):
        for table in tables.of_stage(stage):
            rows = [row for row in table.rows if row.rank]
            index = next((n for n, row in enumerate(rows) if row.entry.pk == entry_id), None)
            if index is not None:
                above, own = rows[max(0, index - 1) : index], rows[index]
                neighbours = above + rows[index + 1 : index + 2]
                reasons = [_reason(stage, own.standing, other.standing) for other in neighbours]
                places.append(StagePlace(table, own, len(rows), list(filter(None, reasons))))
                break
    return places


def _reason(stage: StageStandings, own: Standing, other: Standing) -> str:
    assert own.rank
    assert other.rank
    words = {"name": other.entry.public_name}
    if own.rank == other.rank:
        return "" if own.still_in or other.still_in else _("Shares the place with %(name)s.") % words
    is_ahead = own.rank < other.rank
    if not (why := _why(stage, own, other, other if is_ahead else own)):
        return ""
    sentence = _("Ahead of %(name)s: %(why)s.") if is_ahead else _("Behind %(name)s: %(why)s.")
    return sentence % {"why": why, **words}


def _why(stage: StageStandings, own: Standing, other: Standing, lower: Standing) -> str:
    if lower.entry.status == lower.entry.Status.DISQUALIFIED:
        return lower.entry.get_status_display()
    if own.in_knockout:
        if not stage.went_out_together(own.entry.pk, other.entry.pk):
            return _("progress in the knockout")
        if stage.stage.part_by == PartBy.SEED:
            return _("out at the same step, and placed by seed")
        if stage.stage.part_by == PartBy.LAST_MATCH:
            return _("out at the same step, and placed by the last match")
    elif own.decided_by is None:
        return ""
    kind = stage.parted_by(own.entry.pk, other.entry.pk)
    if kind is None or kind == TieBreak.LOT or (RULES[kind].lower_is_better and own.total(kind) is None):
        return str(TIE_BREAKS[kind]) if kind else ""
    figures = {"own": figure_text(own.total(kind)), "other": figure_text(other.total(kind))}
    return _("%(what)s, %(own)s against %(other)s") % {"what": TIE_BREAKS[kind], **figures}

"""The columns of a table of standings, and how their values are written."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial

from django.utils.translation import gettext as _

from tournaments.formats.results import EntryId, Score
from tournaments.formats.tie_breaks import RULES, TieBreak, Value, kinds_of_points
from tournaments.selectors.standings import StageStandings, Standing
from tournaments.wording.labels import TIE_BREAKS, points_text

Figure = Value | str | None
RECORD = "record"
NOTHING = "–"

# They say only which of two entries is ahead, so a row names them and no column does.
WITHOUT_FIGURE = (TieBreak.HEAD_TO_HEAD, TieBreak.PREVIOUS_RANK, TieBreak.LOT, TieBreak.SHARED)
_MAIN_COLUMNS = 2


@dataclass(frozen=True, slots=True)
class Column:
    """`key` is a tie-break's name where it shows one. A small screen has only those that are `is_main`."""

    key: str
    heading: str
    value: Callable[[Standing], Figure]
    is_main: bool = False
    # Words or a list, which need more room than a number.
    is_wide: bool = False


def figure_text(value: Figure) -> str:
    return NOTHING if value is None else value if isinstance(value, str) else points_text(value)


def stage_columns(stage: StageStandings) -> list[Column]:
    """The tie-breaks in their order, both kinds of points even if they break no tie, and the record."""
    kinds = [
        kind
        for kind in dict.fromkeys((*stage.tie_breaks, *kinds_of_points(stage.tie_breaks)))
        if kind not in WITHOUT_FIGURE
        and (kind != TieBreak.CUT or any(row.tie_breaks[kind] for row in stage.rows))
    ]
    main = [kind for kind in kinds if not RULES[kind].only_for_ties and kind != TieBreak.BEST_SCORES]
    return [
        *(total_column(kind, is_main=kind in main[:_MAIN_COLUMNS]) for kind in kinds),
        *carried_columns(stage),
        Column(RECORD, _("Won-drawn-lost"), lambda row: f"{row.wins}-{row.draws}-{row.losses}"),
    ]


def total_column(kind: TieBreak, *, is_main: bool = False) -> Column:
    is_wide = kind == TieBreak.BEST_SCORES
    return Column(kind.value, str(TIE_BREAKS[kind]), lambda row: row.total(kind), is_main, is_wide)


def carried_columns(stage: StageStandings) -> list[Column]:
    """One for each kind of points that somebody brought into the stage."""
    return [
        Column(f"carried_{field}", _("%(points)s brought in") % name, partial(_carried, stage.carried, field))
        for field, name in _point_fields(stage, ("match_points", "level_points"))
        if any(getattr(score, field) for score in stage.carried.values())
    ]


def penalty_columns(stage: StageStandings) -> list[Column]:
    """One for each kind of points that somebody was docked, as a negative number."""
    return [
        Column(field, _("%(points)s docked") % name, partial(_docked, field))
        for field, name in _point_fields(stage, ("match_penalty", "level_penalty"))
        if any(getattr(row, field) for row in stage.rows)
    ]


def _point_fields(stage: StageStandings, fields: tuple[str, str]) -> Iterable[tuple[str, dict[str, str]]]:
    names = [{"points": str(TIE_BREAKS[kind])} for kind in kinds_of_points(stage.tie_breaks)]
    return zip(fields, names, strict=True)


def _carried(carried: Mapping[EntryId, Score], field: str, row: Standing) -> Figure:
    points: Value = getattr(carried.get(row.entry.pk, Score()), field)
    return points


def _docked(field: str, row: Standing) -> Figure:
    points: Value = -getattr(row, field)
    return points

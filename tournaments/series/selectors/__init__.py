"""Reading a series: which there are, their legs, and their tables."""

from tournaments.series.selectors._legs import LegInfo, legs_of, visible_series
from tournaments.series.selectors._placings import PastPlace, past_places
from tournaments.series.selectors._table import Row, SeriesTable, table_of
from tournaments.series.selectors._words import rule_text, table_file

__all__ = [
    "LegInfo",
    "PastPlace",
    "Row",
    "SeriesTable",
    "legs_of",
    "past_places",
    "rule_text",
    "table_file",
    "table_of",
    "visible_series",
]

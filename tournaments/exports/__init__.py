"""A tournament's lists as plain tables, and any table as a CSV or xlsx file."""

from tournaments.exports._files import csv_bytes, download, xlsx_bytes
from tournaments.exports._lists import entries_table, results_table
from tournaments.exports._standings import cross_table_table, stage_table, standings_sheets, standings_table
from tournaments.exports._table import Names, Table, Value

__all__ = [
    "Names",
    "Table",
    "Value",
    "cross_table_table",
    "csv_bytes",
    "download",
    "entries_table",
    "results_table",
    "stage_table",
    "standings_sheets",
    "standings_table",
    "xlsx_bytes",
]

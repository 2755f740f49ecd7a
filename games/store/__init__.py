"""The event store: a match's records in the database, and its state replayed from them."""

from games.store.creating import store_new
from games.store.reading import cached, find_row, latest_seqs, load, records_of, row_of
from games.store.writing import appending, holding, new_secret

__all__ = [
    "appending",
    "cached",
    "find_row",
    "holding",
    "latest_seqs",
    "load",
    "new_secret",
    "records_of",
    "row_of",
    "store_new",
]

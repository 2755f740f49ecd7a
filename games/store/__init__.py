"""The event store: a match's records in the database, and its state replayed from them."""

from games.store.reading import load, records_of
from games.store.writing import appending, new_secret, store_new

__all__ = ["appending", "load", "new_secret", "records_of", "store_new"]

"""Looking for damage in the database's own files, below the rows that `verify` compares."""

from django.core.management import CommandError
from django.db import DatabaseError, connection

from core import faults


def damage_report(*, thorough: bool = False) -> str:
    """What to tell whoever runs the server, or empty. Takes no lock, and reads each page about once.

    A `thorough` check also compares SQLite's indexes with their tables. Only that one reads PostgreSQL.
    """
    try:
        if connection.vendor == "sqlite":
            found = _first_value(f"PRAGMA {'integrity' if thorough else 'quick'}_check(1)")
            return "" if found == "ok" else _report(faults.DAMAGED, found)
        for table in connection.introspection.table_names() if thorough else ():
            # As text, so that long values, which are stored apart, are read too.
            _first_value(f"SELECT sum(length(t::text)) FROM {connection.ops.quote_name(table)} t")
    except DatabaseError as error:
        fault = faults.fault_behind(error)
        if fault is None or fault.code != faults.DAMAGED.code:
            raise
        return _report(fault, str(error))
    return ""


def refuse_if_damaged(consequence: str = "", *, thorough: bool = False) -> None:
    if report := damage_report(thorough=thorough):
        raise CommandError(f"{report}\n{consequence}".strip())


def _first_value(query: str) -> str:
    with connection.cursor() as cursor:
        cursor.execute(query)
        return str(cursor.fetchone()[0])


def _report(fault: faults.Fault, detail: str) -> str:
    return f"{fault.for_terminal()}\n{connection.settings_dict['NAME']}: {' '.join(detail.split())}"

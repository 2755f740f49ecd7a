"""What a database consists of, in lines that two databases can be compared by."""

from django.apps import apps
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from core.append_only import missing_triggers
from core.database import prepare_database


def print_schema():
    prepare_database()
    print("applied", *sorted(MigrationRecorder(connection).applied_migrations()))
    print("missing", *missing_triggers())
    options = [model._meta for model in apps.get_models()]
    declared = {each.name for meta in options for each in (*meta.constraints, *meta.indexes)}
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT count(*) FROM {table}")
            print(table, "rows", *cursor.fetchone())
            for column in connection.introspection.get_table_description(cursor, table):
                print(table, "column", *column)
            for name, constraint in connection.introspection.get_constraints(cursor, table).items():
                # Django finds the others by their columns, and a renamed column leaves them its old name.
                print(table, "constraint", name if name in declared else "", constraint)

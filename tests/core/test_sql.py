import pytest
from django.db import IntegrityError, connection, transaction

from accounts.models import User
from core import sql
from games.models import Match


def values_of(row):
    values = [getattr(row, field.attname) for field in row._meta.concrete_fields]
    return [(type(value), value) for value in values]


def test_instances_hold_what_the_orm_gives_before_and_after_a_plan_is_kept(db):
    user = User.objects.create(username="wang", name="王%s'", is_masked=True)
    match = Match.objects.create(host="casual", summary={"levels": ["2", None]})
    for row in [user, match] * 5:
        [found] = sql.instances(type(row), "WHERE id = %s", [row.pk], double="id * 2")
        assert values_of(found) == values_of(type(row).objects.get(pk=row.pk))
        assert found.double == 2 * row.pk


def test_a_kept_plan_outlives_a_column_that_a_migration_adds(db):
    for _ in range(5):
        sql.instances(Match, "WHERE id = %s", [0])
    with connection.cursor() as cursor:
        # In a block, or psycopg would see it and drop its plans, which it cannot do for another process.
        is_postgresql = connection.vendor == "postgresql"
        alter = "ALTER TABLE games_match ADD COLUMN later integer"
        cursor.execute(f"DO $$ BEGIN {alter}; END $$" if is_postgresql else alter)
    assert sql.instances(Match, "WHERE id = %s", [0]) == []


def test_a_statement_is_run_with_its_own_values_and_a_failure_is_djangos_error(db):
    matches = [Match.objects.create(host="casual") for _ in range(3)]
    for seq in range(1, 5):
        for match in matches:
            sql.execute("UPDATE games_match SET seq = %s WHERE id = %s", [seq + match.pk, match.pk])
        assert dict(Match.objects.values_list("pk", "seq")) == {m.pk: seq + m.pk for m in matches}
    with pytest.raises(IntegrityError), transaction.atomic():
        sql.execute('UPDATE games_match SET "key" = %s', ["same"])

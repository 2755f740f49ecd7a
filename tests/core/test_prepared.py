"""A prepared query leans on Django's compiler, so each way of using it is compared with the plain ORM."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta, timezone

import pytest
from django.db import connection
from django.db.models import Exists, F, OuterRef, Q

from accounts.models import Membership, User
from core.prepared import prepared

QUERIES = {
    "key": lambda user: (lambda pk: User.objects.filter(pk=pk), user.pk),
    "text": lambda user: (lambda name: User.objects.filter(name=name), user.name),
    "uuid": lambda user: (lambda key: User.objects.filter(public_id=key), user.public_id),
    "list": lambda user: (lambda keys: User.objects.filter(public_id__in=keys), [user.public_id]),
    "relation": lambda user: (lambda pks: Membership.objects.filter(user__in=pks), [0, user.pk]),
    "time in another zone": lambda user: (
        lambda at: User.objects.filter(date_joined__lte=at).order_by("pk"),
        user.date_joined.astimezone(timezone(timedelta(hours=-7))),
    ),
    "joined": lambda user: (
        lambda pk: Membership.objects.filter(user=pk).select_related("user__outside_bot", "club"),
        user.pk,
    ),
    "prefetched": lambda user: (
        lambda pk: User.objects.filter(pk=pk).prefetch_related("memberships"),
        user.pk,
    ),
    "annotated": lambda user: (
        lambda pk: User.objects.filter(pk=pk).annotate(club=F("memberships__club__name")).defer("name"),
        user.pk,
    ),
    "values": lambda user: (
        lambda pk: User.objects.filter(pk__gte=pk).order_by("pk").values_list("public_id", "is_masked")[:2],
        user.pk,
    ),
    "used twice, beside constants": lambda user: (
        lambda pk, name: User.objects.filter(
            Exists(Membership.objects.filter(user=OuterRef("pk"), role="player", user__lte=pk)),
            Q(name=name) | Q(pk=pk),
            username__startswith="player",
        ),
        user.pk,
        user.name,
    ),
}


def contents(row):
    if not hasattr(row, "_state"):
        return row
    fields = {name: value for name, value in vars(row).items() if not name.startswith("_")}
    joined = {name: getattr(each, "pk", None) for name, each in row._state.fields_cache.items()}
    prefetched = {name: list(each) for name, each in getattr(row, "_prefetched_objects_cache", {}).items()}
    return type(row), fields, joined, prefetched, row._state.db, row._state.adding


@pytest.mark.parametrize("case", QUERIES.values(), ids=QUERIES)
def test_it_is_written_once_and_gives_what_the_orm_gives(case, players):
    build, writings = case(players[0])[0], []
    query = prepared(lambda *blanks: writings.append(blanks) or build(*blanks))
    answers = [[contents(row) for row in query(*case(user)[1:])] for user in players]
    assert answers == [[contents(row) for row in build(*case(user)[1:])] for user in players]
    assert all(answers)
    assert answers[0] != answers[1]
    assert len(writings) == 1


def test_rows_are_read_afresh_and_text_stays_text(players):
    named = prepared(lambda name: User.objects.filter(name=name))
    name = "%s' OR ''='"
    assert named.first(name) is None
    User.objects.filter(pk=players[2].pk).update(name=name)
    assert named(name) == [players[2]]


def test_lists_of_any_length_and_what_no_blank_stands_for(players):
    among = prepared(lambda pks: User.objects.filter(pk__in=pks).order_by("pk"))
    pks = [player.pk for player in players]
    for count in (2, 0, 1, 4):
        assert among(pks[:count]) == players[:count]
    assert among([*pks, *range(-20, 0)]) == among(pks=pks) == among([*pks, None]) == players
    assert len(prepared(lambda at: User.objects.filter(last_login=at))(None)) == 4


def test_threads_use_their_own_connections_and_arguments(transactional_db, players):
    by_key = prepared(lambda pk: User.objects.filter(pk=pk))
    by_key(0)

    def look_up(player):
        try:
            return {by_key.first(player.pk) for _ in range(200)}
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(look_up, players)) == [{player} for player in players]

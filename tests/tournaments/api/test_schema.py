"""GUANDAN_FUZZ_EXAMPLES and GUANDAN_FUZZ_SEED make a longer or another run of the seeded fuzzing."""

import os
import random
from collections import Counter

import hypothesis
import pytest
import schemathesis
from django.core.management import call_command
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, transaction
from schemathesis.checks import CHECKS, load_all_checks

from accounts.actors import SYSTEM
from tests.support.tables import get_ready, play_hand
from tests.support.tournaments import make_tournament, open_tables, play_round, start_next_round, win_for
from tournaments.services.announcements import announce
from tournaments.services.draws import draw_round
from tournaments.services.penalties import penalise
from tournaments.services.results import record_result
from tournaments.services.tournaments import update_tournament

EXAMPLES = int(os.environ.get("GUANDAN_FUZZ_EXAMPLES", "2"))
SEED = int(os.environ.get("GUANDAN_FUZZ_SEED", "1"))
CHECK_NAMES = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
]


@pytest.mark.slow
def test_the_schema_is_valid_and_has_no_warnings(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")
    assert "/api/v1/tournaments/{slug}/standings.csv" in (tmp_path / "schema.yaml").read_text("utf-8")


def tournaments_at_every_point(club, players):
    online = make_tournament(club, 2, people=players, is_online=True, match_hands=1, public_hands=True)
    match = start_next_round(online).pairings.get().match
    get_ready(match)
    play_hand(match)
    running = make_tournament(club, 7, match_minutes=60, format="double_knockout")
    record_result(open_tables(start_next_round(running))[0], win_for(0), by=SYSTEM)
    played = make_tournament(club, 9, format="individual")
    play_round(played)
    for tournament in (running, played):
        penalise(tournament.entries.first(), by=SYSTEM, reason="Late", level_points=1)
        announce(tournament, "午休", by=SYSTEM)
    drawn = make_tournament(club, 3, format="team", bots=True)
    draw_round(drawn, by=SYSTEM)
    waiting = update_tournament(make_tournament(club, 3, capacity=2), by=SYSTEM, visibility="private")
    return [online, running, played, drawn, waiting]


def ids_in(tournament, players):
    pairings = [pairing for round in tournament.rounds.all() for pairing in round.pairings.all()]
    return {
        "entries": [entry.pk for entry in tournament.entries.all()],
        "results": [pairing.result_id for pairing in pairings if pairing.result_id],
        "matches": [pairing.pk for pairing in pairings],
        "penalties": list(tournament.entries.first().penalties.values_list("pk", flat=True)),
        "announcements": [announcement.pk for announcement in tournament.announcements.all()],
        "players": [str(player.public_id) for player in players],
    }


def real_values(tournament, ids, path):
    """What exists to be named in an address, a query or a body. Random ids would get no further than 404."""
    entries = ids["entries"]
    return {
        "slug": [tournament.club.slug if "/clubs/" in path else tournament.slug],
        "id": next((found for name, found in ids.items() if f"/{name}/" in path), []),
        "number": [1],
        "deal": [1],
        "entry": entries,
        "entries": [entries[:2]] if "batch" not in path else [],
        "replaces": ids["results"],
    }


@pytest.mark.slow
def test_fuzzing_finds_no_server_error_and_no_reply_outside_the_schema(
    club, players, secret, settings, request
):
    settings.REST_FRAMEWORK = settings.REST_FRAMEWORK | {
        "DEFAULT_THROTTLE_RATES": {"address": "1000000/minute", "token": "1000000/minute"}
    }
    tournaments = {each: ids_in(each, players) for each in tournaments_at_every_point(club, players)}
    schema = schemathesis.openapi.from_wsgi(
        "/api/v1/schema/", application_that_keeps_the_transaction(request)
    )
    load_all_checks()
    checks, dice, statuses = CHECKS.get_by_names(CHECK_NAMES), random.Random(SEED), Counter()
    # Schemathesis asks a WSGI application for gzip, and then cannot read it.
    headers = {"Authorization": f"Bearer {secret}", "Accept-Encoding": "identity"}

    def send(case, values):
        for part in (case.path_parameters, case.query, case.body):
            for name in list(part) if isinstance(part, dict) else ():
                if values.get(name) and dice.random() < 0.95:
                    part[name] = dice.choice(values[name])
        with transaction.atomic():
            reply = case.call_and_validate(headers=headers, checks=checks)
            transaction.set_rollback(True)
        statuses[case.method == "GET", reply.status_code // 100] += 1

    for operation in (result.ok() for result in schema.get_all_operations()):
        known = [real_values(tournament, ids, operation.path) for tournament, ids in tournaments.items()]
        for mode in schemathesis.GenerationMode:
            for number, case in enumerate(cases_of(operation, mode)):
                # The first case is the plainest, and goes to every tournament.
                for values in known if mode.is_positive and not number else [dice.choice(known)]:
                    send(case, values)
    print(statuses)
    assert min(statuses[is_read, kind] for is_read in (True, False) for kind in (2, 4)) > 20


def application_that_keeps_the_transaction(request):
    application = get_wsgi_application()
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
        request.addfinalizer(lambda signal=signal: signal.connect(close_old_connections))
    return application


def cases_of(operation, mode):
    cases = []
    # A read that takes nothing but slugs has no wrong input, and the search for one is slow.
    names = {parameter.name for parameter in operation.iter_parameters()}
    if mode.is_negative and names in ({"slug"}, {"slug", "series"}):
        return cases

    @hypothesis.seed(SEED)
    @hypothesis.settings(
        max_examples=EXAMPLES,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(operation.as_strategy(generation_mode=mode))
    def collect(case):
        cases.append(case)

    collect()
    return cases

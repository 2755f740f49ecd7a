import json
from datetime import timedelta

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from accounts.actors import SYSTEM
from accounts.signals import person_anonymised
from core.append_only import AppendOnlyModel
from games.verification import all_discrepancies
from tests.support.api import Script
from tests.support.tournaments import (
    enter_results,
    entry_numbered,
    make_tournament,
    play_round,
    refused,
    row_of,
    start_next_round,
    table_of,
    win_for,
)
from tournaments.api.tokens import issue_token
from tournaments.members.services import merge
from tournaments.models import Decision, Entry, Pairing, ResultRecord, Round, Step, Tournament
from tournaments.models.recorded import Recorded
from tournaments.models.steps import StepRecord
from tournaments.scorekeeping.models import Scoresheet
from tournaments.scorekeeping.services import add_hand
from tournaments.selectors.history import decisions_of, describe
from tournaments.selectors.steps import latest_step
from tournaments.services import _course, attendance, draws, entries, penalties, rounds
from tournaments.services.changes import locked_tournament, log
from tournaments.services.results import record_result
from tournaments.services.schedule import run_due
from tournaments.services.steps import reserve_ids
from tournaments.services.tournaments import update_tournament
from tournaments.services.undoing import losses_of_undo, undo


def history(tournament):
    return describe(tournament, decisions_of(tournament))


def test_every_model_that_hangs_on_a_tournament_is_recorded_or_says_why_not():
    """For a new one, extend `Recorded`, or `StepRecord` if it is append-only."""
    apart = {
        "Note": "free text that stays with its line",
        "Step": "the record itself",
        "Scoresheet": "a running score",
        "Series": "the club's, and only points at its final",
        "Leg": "the series', and only points at a tournament",
    }
    for model in apps.get_models():
        keys = [field for field in model._meta.concrete_fields if field.is_relation]
        parents = [key for key in keys if issubclass(key.related_model, Recorded)]
        if parents:
            assert issubclass(model, Recorded | StepRecord) or model.__name__ in apart, model
        if issubclass(model, AppendOnlyModel):
            held = [key for key in parents if key.db_constraint and key.related_model is not Tournament]
            assert not held, "an undo could not remove what these point at"


def test_a_write_outside_a_step_fails_the_tests_and_verify(club):
    tournament = make_tournament(club, 2)
    with pytest.raises(pytest.fail.Exception, match="outside locked_tournament"):
        _course.finish(tournament, SYSTEM)
    assert list(all_discrepancies()) == []
    with connection.cursor() as cursor:
        cursor.execute("UPDATE tournaments_entry SET status = 'withdrawn' WHERE number = 1")
    entry_numbered(tournament, 2).players.first().delete()
    Entry.objects.create(tournament=tournament, number=9)
    changed, added, missing = all_discrepancies()
    assert "has status 'withdrawn' now, but the record of steps gives 'active'" in changed
    assert "is there now" in added
    assert "is missing now" in missing
    attendance.bring_back(entry_numbered(tournament, 1), by=SYSTEM)
    assert "has status 'withdrawn' before step" in next(all_discrepancies())


def test_a_new_service_needs_no_inverse_even_to_exchange_unique_values(club):
    tournament = make_tournament(club, 4)
    round = start_next_round(tournament)
    record_result(table_of(round, 1), win_for(0), by=SYSTEM)
    one, other = round.pairings.all()
    before = list(round.pairings.values())
    with locked_tournament(tournament.pk):
        Pairing.objects.filter(pk=one.pk).update(token="spare")
        Pairing.objects.filter(pk=other.pk).update(token=one.token, table=one.table)
        Pairing.objects.filter(pk=one.pk).update(token=other.token, table=other.table)
        log(tournament, "seeded", SYSTEM)
    undo(tournament, by=SYSTEM)
    assert list(round.pairings.values()) == before
    assert one.seats.count() == 4
    assert list(all_discrepancies()) == []


def test_the_history_shows_the_step_with_its_values_and_the_undo(club, organiser):
    tournament = make_tournament(club, 2, venue="礼堂")
    entries.add_entry(tournament, entries.NewEntry(["张三", "李四"]), by=organiser)
    undo(tournament, by=organiser)
    update_tournament(tournament, by=organiser, venue="食堂")
    undo(tournament, by=organiser, reason="看错了")
    undid, changed, undid_entry, _added = history(tournament)[:4]
    assert (undid.text, undid.reason, undid.author) == (
        "Undid: Changed settings: venue.",
        "看错了",
        organiser,
    )
    assert (changed.undone_by, changed.values) == (undid.id, [("venue", "礼堂", "食堂")])
    assert undid_entry.text == "Undid: Entered 张三 / 李四."


def test_a_form_made_before_an_undo_is_stale_after_another_change(club):
    tournament = make_tournament(club, 2)
    seen = update_tournament(tournament, by=SYSTEM, venue="甲").revision
    undo(tournament, by=SYSTEM)
    update_tournament(tournament, by=SYSTEM, venue="乙")
    with refused("stale"):
        update_tournament(tournament, by=SYSTEM, revision=seen, venue="丙")


def test_results_and_penalties_stay_on_record_when_their_round_goes(club):
    tournament = make_tournament(club, 4)
    start = decisions_of(tournament).first()
    play_round(tournament)
    penalty = penalties.penalise(entry_numbered(tournament, 1), by=SYSTEM, reason="x", match_points=1)
    for _twice in range(2):
        penalties.lift_penalty(penalty, by=SYSTEM, reason="x")
        undo(tournament, by=SYSTEM)
        assert row_of(tournament, 1).match_points == 1
    undo(tournament, by=SYSTEM, back_to=start.pk)
    assert (ResultRecord.objects.count(), ResultRecord.with_undone.count()) == (0, 2)
    play_round(tournament)
    assert row_of(tournament, 1).match_points == 2


def test_an_undo_follows_the_roles(club, organiser, referee, players):
    tournament = make_tournament(club, 4, people=[referee])
    round = start_next_round(tournament)
    with refused("forbidden"):
        undo(tournament, by=referee)
    record_result(table_of(round, 2), win_for(0), by=organiser)
    with refused("forbidden"):
        undo(tournament, by=players[0])
    undo(tournament, by=referee)
    record_result(table_of(round, 1), win_for(0), by=referee)
    undo(tournament, by=referee)
    record_result(table_of(round, 1), win_for(0), by=organiser)
    with refused("own_match"):
        undo(tournament, by=referee)
    penalties.penalise(entry_numbered(tournament, 1), by=organiser, reason="x")
    with refused("own_match"):
        undo(tournament, by=referee)


def test_a_stale_page_cannot_undo_a_colleagues_step(club, organiser, referee):
    tournament = make_tournament(club, 4)
    round = start_next_round(tournament)
    seen = latest_step(tournament).line_id
    record_result(table_of(round, 1), win_for(0), by=referee)
    with refused("stale"):
        undo(tournament, by=organiser, latest=seen)
    assert table_of(round, 1).result


def test_what_happened_by_itself_does_not_happen_again(club):
    tournament = make_tournament(club, 4, break_seconds=0)
    enter_results(start_next_round(tournament))
    run_due()
    for statuses in (["closed", "published"], ["started"]):
        undo(tournament, by=SYSTEM)
        run_due()
        assert [round.status for round in tournament.rounds.all()] == statuses
    rounds.start_round(draws.draw_round(tournament, by=SYSTEM), by=SYSTEM)
    enter_results(tournament.rounds.last())
    assert Tournament.objects.get().advance_at


def test_a_start_that_is_still_to_come_is_kept(club):
    tournament, at = make_tournament(club, 4), timezone.now() + timedelta(hours=1)
    round = rounds.schedule_round(draws.draw_round(tournament, by=SYSTEM), at, by=SYSTEM)
    rounds.start_round(round, by=SYSTEM)
    undo(tournament, by=SYSTEM)
    assert Round.objects.get().starts_at == at


def test_scores_on_phones_are_dropped_with_the_start_only_after_asking(club):
    tournament = make_tournament(club, 4)
    add_hand(table_of(start_next_round(tournament), 1), "02", revision=0)
    [loss] = losses_of_undo(tournament, by=SYSTEM, latest=latest_step(tournament).line_id, back_to=None)
    with refused("voids_matches") as question:
        undo(tournament, by=SYSTEM)
    assert (str(question.value), Scoresheet.objects.count()) == (loss, 1)
    undo(tournament, by=SYSTEM, confirm_voids=True)
    assert not Scoresheet.objects.exists()


def test_a_short_name_that_has_been_taken_is_named(club):
    tournament = update_tournament(make_tournament(club, 2, slug="cup"), by=SYSTEM, slug="other")
    make_tournament(club, 2, slug="cup")
    with refused("slug_taken"):
        undo(tournament, by=SYSTEM)


@pytest.mark.slow
def test_steps_of_the_release_are_said_to_be_beyond_undoing(club):
    tournament = Tournament.objects.create(club=club, slug="old", name="Old")
    first, last = (
        Decision.objects.create(tournament=tournament, kind=kind) for kind in ("created", "seeded")
    )
    entries.add_entry(tournament, entries.NewEntry(["甲", "乙"]), by=SYSTEM)
    with refused("not_recorded"):
        undo(tournament, by=SYSTEM, back_to=first.pk)
    undo(tournament, by=SYSTEM, back_to=last.pk)
    with refused("not_recorded"):
        undo(tournament, by=SYSTEM)
    assert list(all_discrepancies()) == []


def test_an_erased_name_is_in_no_step_and_no_undo_brings_it_back(club):
    tournament = make_tournament(club, 2, description="欧阳锋主持")
    entry = entries.add_entry(tournament, entries.NewEntry(["欧阳锋", "李四"], name="欧阳锋队"), by=SYSTEM)
    person = entry.members[0].user
    update_tournament(tournament, by=SYSTEM, description="")
    entries.delete_entry(entry, by=SYSTEM)
    person_anonymised.send(type(person), person=person, former_name="欧阳锋")
    assert "欧阳锋" not in json.dumps(list(Step.objects.values_list("changes")), ensure_ascii=False)
    undo(tournament, by=SYSTEM)
    undo(tournament, by=SYSTEM)
    assert (entry_numbered(tournament, 3).name, Tournament.objects.get().description) == ("*队", "*主持")
    assert list(all_discrepancies()) == []


def test_an_entry_comes_back_with_whoever_its_player_has_been_merged_into(club, organiser, players):
    tournament = make_tournament(club, 2)
    entry = entry_numbered(tournament, 1)
    duplicate = entry.members[0].user
    entries.delete_entry(entry, by=SYSTEM)
    merge(club, duplicate, players[0], by=organiser)
    undo(tournament, by=SYSTEM)
    assert entry_numbered(tournament, 1).members[0].user == players[0]
    assert list(all_discrepancies()) == []


def test_a_removed_rows_id_is_not_given_out_again_after_a_restore(club):
    tournament = make_tournament(club, 3)
    last = entry_numbered(tournament, 3)
    entries.delete_entry(last, by=SYSTEM)
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("UPDATE sqlite_sequence SET seq = seq - 1 WHERE name = 'tournaments_entry'")
        else:
            cursor.execute("SELECT setval('tournaments_entry_id_seq', %s)", [last.pk - 1])
    reserve_ids()
    make_tournament(club, 1, slug="next")
    undo(tournament, by=SYSTEM)
    assert entry_numbered(tournament, 3) == last


def test_the_api_undoes_and_reads_the_history(club, organiser, players):
    players[0].is_masked = True
    players[0].save()
    tournament = make_tournament(club, 2, slug="cup", people=players[:1])
    attendance.withdraw(entry_numbered(tournament, 1), by=organiser, reason="生病")
    script = Script(issue_token(club, "website", by=organiser))
    withdrew, imported, created = script.rows("tournaments/cup/history/")
    assert [line["can_be_undone"] for line in (withdrew, imported, created)] == [True, True, False]
    assert players[0].name not in withdrew["text"]
    assert "生病" not in str(withdrew)
    assert script.refusal("post", "tournaments/cup/undo/", {"latest": imported["id"]}) == (409, "stale")
    line = script.post("tournaments/cup/undo/", reason="弄错了")
    assert script.rows("tournaments/cup/history/")[:2] == [
        line,
        withdrew | {"can_be_undone": False, "undone_by": line["id"]},
    ]
    script.post("tournaments/cup/undo/", back_to=created["id"])
    assert script.rows("tournaments/cup/entries/") == []
    assert script.refusal("post", "tournaments/cup/undo/", {"reason": "x"}) == (409, "nothing_to_undo")

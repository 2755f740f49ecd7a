from dataclasses import replace
from datetime import timedelta
from decimal import Decimal

import pytest
from django.apps import apps
from django.contrib.auth.models import AnonymousUser
from django.db import DatabaseError, transaction
from django.template import Context, Template
from django.utils import timezone, translation

from accounts.actors import SYSTEM
from accounts.anonymising import anonymise_self
from games import store
from games.flow import timers
from games.flow.events import Ruled
from games.replay.access import access_to
from games.services.clocks import play_out
from games.verification import all_discrepancies
from tests.support.people import member
from tests.support.rulings import order, table_at
from tests.support.tables import play_hand, play_moves, seeded_secrets, send
from tests.support.tournaments import open_tables, refused, row_of, start_next_round, win_for
from tournaments.formats.presets import PRESETS
from tournaments.formats.results import Result
from tournaments.models import Pairing, Round
from tournaments.referee import wording
from tournaments.referee.models import Case, Ruling
from tournaments.referee.registry import KINDS
from tournaments.referee.requests import RulingRequest
from tournaments.referee.services import calls, queue
from tournaments.referee.services.rulings import preview, rule
from tournaments.selectors.history import decisions_of, describe
from tournaments.services import penalties, results, rounds


def taken_call(pairing, referee, **options):
    caller = pairing.seating[0].user if pairing.match_id else None
    return queue.take(calls.call_referee(pairing, by=caller, **options), by=referee)


def result_at(pairing):
    return str(Pairing.objects.get(pk=pairing.pk).result)


def everything_stored():
    models = [
        m for m in apps.get_models() if m._meta.app_label in ("accounts", "games", "tournaments", "referee")
    ]
    return {model: list(model.objects.order_by("pk").values_list()) for model in models}


def prepared(kind, pairing, referee):
    """An order of that kind, with the table made ready for it."""
    fields = {"entry": pairing.first_id, "sides": (0,), "seat": 1, "minutes": 5, "level": "3"}
    if kind == "resume":
        rule(pairing, order("pause"), by=referee)
    if kind == "reinstate":
        rule(pairing, order("disqualify", entry=pairing.first_id), by=referee)
    if kind == "revoke":
        fields["revokes"] = rule(pairing, order("warn", entry=pairing.first_id), by=referee).pk
    if kind == "lift":
        fields["penalty"] = penalties.penalise(pairing.first, by=SYSTEM, reason="迟到", pairing=pairing).pk
    if pairing.match_id:
        fields["deal"] = 1
        fields["event"] = table_at(pairing).hand_log[-1][0] if kind == "rewind" else None
        if kind in ("grant_leave", "refuse_leave"):
            send(pairing.match, 1, "request_leave", on=True)
    return order(kind, level_points=Decimal(2), incoming="替补", result=win_for(1), **fields)


@pytest.mark.slow
@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "head_start"])
def test_each_ruling_online_is_previewed_made_once_recorded_and_verified(online, referee, kind):
    play_moves(online.match, 2)
    case, asked = taken_call(online, referee), prepared(kind, online, referee)
    stored = everything_stored()
    shown = preview(online, asked, by=referee, case=case)
    assert everything_stored() == stored
    ruling = rule(online, asked, by=referee, case=case, basis=shown.basis)
    assert wording.sentence(ruling) == shown.sentence
    [record] = store.records_of(online.match_id, ruling.event, ruling.event)
    assert isinstance(record.event, Ruled)
    assert (record.event.ruling, record.event.kind) == (asked.key.hex, kind)
    [line] = describe(case.tournament, decisions_of(case.tournament).filter(kind=f"ruled_{kind}"))
    assert (line.author, line.reason) == (referee, "看过回放")
    assert str(KINDS[kind].label) in line.text
    stored = everything_stored() | {type(case.tournament): None}
    assert rule(online, asked, by=referee, case=case, basis=shown.basis) == ruling
    assert everything_stored() | {type(case.tournament): None} == stored
    assert list(all_discrepancies()) == []


@pytest.mark.slow
@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "rewind"])
def test_each_ruling_that_needs_no_replay_can_be_made_with_real_cards(first_table, referee, kind):
    real = first_table(match_minutes=60)
    case, asked = taken_call(real, referee), prepared(kind, real, referee)
    stored = everything_stored()
    shown = preview(real, asked, by=referee, case=case)
    assert everything_stored() == stored
    ruling = rule(real, asked, by=referee, case=case, basis=shown.basis)
    assert (ruling.event, wording.sentence(ruling)) == (None, shown.sentence)
    assert ruling.case.is_open == (kind == "pause")


def test_a_rewind_restores_the_hand_and_closing_restarts_the_clocks(online, referee):
    play_moves(online.match, 1)
    before = table_at(online)
    play_moves(online.match, 2)
    case = taken_call(online, referee, stop_clocks=True)
    ruling = rule(online, order("rewind", event=before.seq + 1), by=referee, case=case, keep_open=True)
    assert ruling.detail == {"seat": before.awaited[0], "moves": 2}
    assert (table_at(online).hand, table_at(online).pause.cause) == (before.hand, "call")
    queue.close(case, by=referee)
    assert table_at(online).pause is None


@pytest.mark.slow
def test_a_referees_pause_lasts_until_the_case_closes(online, referee):
    case = taken_call(online, referee, stop_clocks=True)
    rule(online, order("pause"), by=referee, case=case)
    assert Case.objects.get().clocks_restart_at is None
    assert table_at(online).pause.cause == "referee"
    rule(online, order("warn", entry=online.first_id), by=referee, case=case)
    assert table_at(online).pause is None


@pytest.mark.slow
def test_a_preview_does_not_hold_once_the_hand_has_ended(online, referee):
    asked = order("void", deal=1)
    shown = preview(online, asked, by=referee)
    play_hand(online.match)
    with refused("moved_on"):
        rule(online, asked, by=referee, basis=shown.basis)
    assert not Case.objects.exists()
    assert table_at(online).closed[0].outcome == "played"


@pytest.mark.slow
def test_a_preview_does_not_hold_after_a_colleagues_ruling(real, referee, colleague):
    asked = order("penalise", entry=real.first_id, match_points=Decimal(1))
    shown = preview(real, asked, by=referee)
    rule(real, order("penalise", entry=real.first_id, match_points=Decimal(1)), by=colleague)
    with refused("moved_on"):
        rule(real, asked, by=referee, basis=shown.basis)


@pytest.mark.slow
def test_a_preview_shows_levels_and_standings(real, online, referee):
    assert preview(online, order("award", deal=1, sides=(1,)), by=referee).score == ("2 : 2", "2 : 5")
    results.record_result(real, win_for(0), by=SYSTEM)
    shown = preview(real, order("correct", result=win_for(1)), by=referee)
    assert shown.result == ("K : 8", "8 : K")
    figures = [(old.rank, new.rank, old.level_points, new.level_points) for old, new in shown.standings]
    assert figures == [(1, 2, 18, 8), (2, 1, 8, 18)]
    assert row_of(real.round.tournament, real.first.number).rank == 1


@pytest.mark.slow
def test_a_ruling_on_a_finished_hand_says_what_the_result_now_is(first_table, referee):
    pairing = first_table(people=(), bots=True, is_online=True, match_hands=2)
    play_out(pairing.match, seeded_secrets(2))
    played = table_at(pairing).closed
    loser = 1 - played[0].order[0] % 2
    ruling = rule(pairing, order("award", deal=1, sides=(loser,)), by=referee)
    assert table_at(pairing).closed[1] == played[1]
    assert ruling.result.replaces is not None
    assert ruling.result.value.hands == ((loser, loser + 2), played[1].order)
    assert result_at(pairing) in wording.sentence(ruling)
    assert list(all_discrepancies()) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "is_online"),
    [("correct", False), ("forfeit", False), ("correct", True), ("forfeit", True), ("award", True)],
)
def test_changing_a_knockouts_winner_shows_and_voids_the_next_round(first_table, referee, is_online, kind):
    semi = first_table(4, people=(), bots=True, is_online=is_online, format="knockout", match_hands=1)
    for pairing in open_tables(semi.round):
        rule(
            pairing,
            order("award" if is_online else "correct", deal=1, sides=(0,), result=win_for(0)),
            by=referee,
        )
    rounds.close_round(semi.round, by=SYSTEM)
    asked = order(kind, result=win_for(1), deal=1, sides=(int(kind == "award"),))
    early = preview(semi, asked, by=referee)
    [final] = open_tables(start_next_round(semi.round.tournament))
    with refused("moved_on"):
        rule(semi, asked, by=referee, basis=early.basis)
    shown = preview(semi, asked, by=referee)
    assert shown.voided == [final]
    assert not Pairing.objects.get(pk=final.pk).is_void
    rule(semi, asked, by=referee, basis=shown.basis)
    assert Pairing.objects.get(pk=final.pk).is_void
    assert list(all_discrepancies()) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scheme", "result"),
    [
        ("five_hands", Result(hand_points=(2, 11))),
        ("hundred_points", Result(levels=("5", "5"), last_hand_winner=0)),
        ("standard", Result(levels=("A+", "T"))),
    ],
)
def test_an_online_result_is_corrected_under_each_scheme(first_table, referee, scheme, result):
    pairing = first_table(
        people=(), bots=True, is_online=True, match_hands=2, scoring=PRESETS[scheme].to_json()
    )
    for deal, side in ((1, 0), (2, 1)):
        with store.appending(pairing.match_id) as pending:
            while pending.state.deal < deal:
                timers.fire_next(pending, early=True)
        rule(pairing, order("award", deal=deal, sides=(side,)), by=referee)
    assert rule(pairing, order("correct", result=result), by=referee).result.value == result
    assert list(all_discrepancies()) == []


@pytest.mark.slow
def test_a_table_that_never_started_can_be_forfeited_by_both(first_table, referee):
    pairing = first_table(is_online=True)
    assert rule(pairing, order("forfeit", sides=(0, 1)), by=referee).result.outcome == "both_absent"
    with refused("unchanged"):
        rule(pairing, order("forfeit", sides=(0, 1)), by=referee)
    rule(pairing, order("correct", result=win_for(0)), by=referee)
    assert result_at(pairing) == "K : 8"
    assert list(all_discrepancies()) == []


@pytest.mark.slow
def test_a_request_to_leave_stays_open_until_it_is_answered(online, referee):
    send(online.match, 2, "request_leave", on=True)
    case = queue.take(Case.objects.get(), by=referee)
    with refused("not_now"):
        rule(online, order("dismiss"), by=referee, case=case)
    rule(online, order("pause"), by=referee, case=case)
    assert rule(online, order("warn", entry=online.first_id), by=referee, case=case).case.is_open
    ruling = rule(online, order("grant_leave"), by=referee, case=case, keep_open=True)
    table = table_at(online)
    assert (ruling.case.status, table.seats[2].autopilot, table.pause) == ("decided", "left", None)


@pytest.mark.slow
def test_whoever_has_seen_the_live_hand_cannot_be_substituted_into_it(online, referee, colleague, club):
    access_to(online.match, colleague).audited_visibility(1)
    with refused("has_seen_cards"):
        rule(online, order("substitute", seat=0, incoming=colleague), by=referee)
    with refused("own_match"):
        rule(online, order("substitute", seat=0, incoming=referee), by=referee)
    left = online.seating[0].user
    rule(online, order("substitute", seat=0, incoming=member(club, "reserve")), by=referee)
    with refused("has_seen_cards"):
        rule(online, order("substitute", seat=1, incoming=left), by=referee)
    rule(online, order("void", deal=1), by=referee)
    rule(online, order("substitute", seat=0, incoming=colleague), by=referee)
    assert table_at(online).players[0] == colleague.public_id.hex


@pytest.mark.slow
def test_an_appeal_goes_to_somebody_else_and_is_final(real, referee, colleague, players):
    results.record_result(real, win_for(0), by=SYSTEM)
    case = rule(real, order("penalise", entry=real.first_id, match_points=Decimal(2)), by=referee).case
    with refused("forbidden"):
        calls.appeal(case, by=colleague, text="不服")
    with refused("reason_required"):
        calls.appeal(case, by=players[0], text=" ")
    appeal = calls.appeal(case, by=players[0], text="不服")
    with refused("own_ruling"):
        queue.take(appeal, by=referee)
    queue.take(appeal, by=colleague)
    rule(real, order("lift", penalty=real.penalties.get().pk), by=colleague, case=appeal)
    assert row_of(case.tournament, real.first.number).match_points == 2
    for decided in (case, appeal):
        with refused("no_appeal"):
            calls.appeal(decided, by=players[2], text="还是不服")
    with refused("own_ruling"):
        rule(real, order("warn", entry=real.first_id), by=referee)


@pytest.mark.slow
def test_after_an_appeal_only_the_organiser_changes_the_result(real, club, referee, colleague, organiser):
    results.record_result(real, win_for(0), by=SYSTEM)
    case = rule(real, order("correct", result=win_for(1)), by=referee).case
    appeal = queue.take(calls.appeal(case, by=AnonymousUser(), text="不服"), by=colleague)
    notice = Template("{% load referee %}{% final_decision_notice pairing %}")
    assert notice.render(Context({"pairing": real})).strip() == ""
    rule(real, order("dismiss"), by=colleague, case=appeal)

    assert "its decision is final" in notice.render(Context({"pairing": real}))
    with refused("final"):
        rule(real, order("correct", result=win_for(0)), by=member(club, "third", "referee"))
    with refused("final"):
        rule(real, order("correct", result=win_for(0)), by=referee, case=taken_call(real, referee))
    case = Case.objects.get(status="taken")
    rule(real, order("dismiss"), by=referee, case=case)
    assert rule(real, order("correct", result=win_for(0)), by=organiser).result.value == win_for(0)


def test_a_tapped_reason_is_read_in_the_readers_language(real, referee):
    ruling = rule(real, RulingRequest("warn", "Exposing cards – twice", entry=real.first_id), by=referee)
    with translation.override("zh-hans"):
        assert wording.sentence_with_reason(ruling).endswith("暴露牌张 – twice")


@pytest.mark.slow
def test_a_late_ruling_has_its_own_time_for_an_appeal(real, referee):
    results.record_result(real, win_for(0), by=SYSTEM)
    long_ago = timezone.now() - timedelta(hours=1)
    Round.objects.update(completed_at=long_ago)
    first, second = (rule(real, order("warn", entry=real.first_id), by=referee).case for _ in range(2))
    Case.objects.filter(pk=first.pk).update(closed_at=long_ago)
    with refused("no_appeal"):
        calls.appeal(first, by=AnonymousUser(), text="不服")
    assert calls.appeal(second, by=AnonymousUser(), text="不服").is_open


def test_nobody_rules_in_a_colleagues_case_or_round_it(real, referee, colleague):
    case = taken_call(real, referee)
    for within in (case, None):
        with refused("taken"):
            rule(real, order("warn", entry=real.first_id), by=colleague, case=within)


def test_a_ruling_needs_a_reason(real, referee):
    with refused("reason_required"):
        rule(real, replace(order("pause"), reason=" "), by=referee)


def test_a_ruling_cannot_be_edited_and_a_forged_one_is_found(online, referee):
    rule(online, order("pause"), by=referee)
    with pytest.raises(DatabaseError), transaction.atomic():
        Ruling.objects.update(kind="warn")
    forged = Ruling.objects.get()
    forged.pk, forged.key = None, order("warn").key
    forged.save()
    [found] = all_discrepancies()
    assert forged.key.hex in found


@pytest.mark.slow
def test_anonymising_takes_the_name_out_of_calls_and_reasons(online, referee):
    person = online.seating[1].user
    name = str(person)
    case = taken_call(online, referee, text=f"{name}在打暗号")
    rule(online, replace(order("dismiss"), reason=f"{name}没有犯规"), by=referee, case=case)
    anonymise_self(person)
    assert name not in repr(everything_stored())
    assert Ruling.objects.get().reason == "*没有犯规"

from decimal import Decimal

import pytest
from django.contrib.auth.models import AnonymousUser
from django.urls import reverse

from accounts.actors import SYSTEM
from games import store
from games.flow.audit import Discrepancy, audit
from games.flow.events import HandOverruled
from games.flow.outcomes import score_if_overruled
from games.flow.state import ClosedHand
from games.replay.outline import outline_of
from games.replay.proof import check_record
from games.replay.record import as_text, export_record
from games.verification import all_discrepancies
from tests.support.api import Script
from tests.support.one_result import assert_one_result, fresh, play
from tests.support.rulings import order, table_at
from tests.support.tables import RULING, get_ready
from tests.support.tournaments import enter_results, open_tables, refused, row_of, start_next_round, win_for
from tournaments.api.tokens import issue_token
from tournaments.formats.results import Result
from tournaments.models import Entry, ResultRecord
from tournaments.referee import wording
from tournaments.referee.services import calls, queue
from tournaments.referee.services.rulings import preview, rule
from tournaments.scorekeeping import clocks
from tournaments.scorekeeping import services as sheets
from tournaments.scorekeeping.selectors import sheet_of, tally_of
from tournaments.selectors.tournaments import penalties_of
from tournaments.services import penalties, results, rounds
from tournaments.services.changes import locked_tournament
from tournaments.services.clearing import clear_result
from tournaments.services.table_results import align_stored_tables, align_table
from tournaments.services.undoing import undo


def revoke(ruling, by, case=None):
    return rule(fresh(ruling.case.pairing), order("revoke", revokes=ruling.pk), by=by, case=case)


def appeal_against(ruling, heard_by=None):
    pairing = ruling.case.pairing
    case = calls.appeal(
        ruling.case, by=pairing.seating[0].user if pairing.match_id else AnonymousUser(), text="不服"
    )
    return queue.take(case, by=heard_by) if heard_by else case


def tap_in(pairing, *orders):
    for hand in orders:
        sheets.add_hand(pairing, hand, revision=sheet_of(pairing).revision)


def correct(pairing, result, by):
    return results.correct_result(pairing, result, by=by, reason="笔误", replaces=fresh(pairing).result_id)


@pytest.fixture
def finished(online):
    play(online)
    assert play(online).is_over
    return fresh(online)


@pytest.fixture
def script(club, organiser):
    return Script(issue_token(club, "test", by=organiser))


def address_of(pairing):
    return f"tournaments/{pairing.round.tournament.slug}/matches/{pairing.pk}/"


@pytest.mark.slow
def test_a_correction_reaches_the_table_and_outlasts_a_ruling_on_a_hand(finished, referee):
    correct(finished, Result(levels=("9", "8")), referee)
    ruling = rule(fresh(finished), order("void", deal=1), by=referee)
    assert "still stands: 9 : 8" in wording.sentence(ruling)
    assert assert_one_result(finished).levels == ("9", "8")


@pytest.mark.slow
def test_a_match_that_the_release_corrected_is_told_once(finished, referee):
    columns = ResultRecord.columns_for(Result(levels=("9", "8")))
    with locked_tournament(finished.round.tournament_id):
        finished.result = finished.results.create(
            replaces=finished.result, source="paper", author=referee, **columns
        )
        finished.save(update_fields=["result"])
    stored = store.records_of(finished.match_id)
    assert len(list(all_discrepancies())) == 1
    align_stored_tables()
    align_stored_tables()
    assert store.records_of(finished.match_id)[:-2] == stored
    assert assert_one_result(finished).levels == ("9", "8")


@pytest.mark.slow
def test_a_table_follows_a_result_that_is_taken_away_and_put_back(finished):
    record, ended = finished.result, table_at(finished).result
    for result, status in ((None, "closed"), (record, "finished")):
        finished.result = result
        finished.save(update_fields=["result"])
        align_table(finished, by=SYSTEM)
        assert table_at(finished).status == status
    assert (table_at(finished).result.cause, assert_one_result(finished)) == (ended.cause, record.value)


@pytest.mark.slow
def test_on_appeal_a_voided_hand_counts_again_and_play_goes_on(online, referee, colleague):
    play(online)
    before = play(online, 3)
    void = rule(online, order("void", deal=1), by=referee)
    appeal = appeal_against(void, colleague)
    assert preview(online, order("correct", result=win_for(0)), by=colleague, case=appeal).ends_match
    assert not preview(online, order("revoke", revokes=void.pk), by=colleague, case=appeal).ends_match
    assert "Hand 1 counts as it was played" in wording.sentence(revoke(void, colleague, appeal))
    after = table_at(online)
    assert (after.score, after.closed, after.hand, after.in_hand) == (
        before.score,
        before.closed,
        before.hand,
        True,
    )
    with refused("final"):
        rule(online, order("void", deal=1), by=referee)
    assert list(all_discrepancies()) == []


@pytest.mark.slow
def test_the_list_of_hands_leads_to_the_new_result_and_back(finished, referee, client):
    played, ended = finished.result.value, table_at(finished).result
    loser = 1 - table_at(finished).closed[0].order[0] % 2
    award = rule(finished, order("award", deal=1, sides=(loser,)), by=referee)
    client.force_login(referee)
    page = client.get(reverse("replay:match", args=[finished.match.key])).content.decode()
    assert "<td>{} : {}</td>".format(*assert_one_result(finished).levels) in page
    assert outline_of(finished.match).hands[1].score.levels[loser] == "5"
    revoke(award, referee)
    assert (assert_one_result(finished), table_at(finished).result.cause) == (played, ended.cause)
    assert outline_of(finished.match).hands[1].overruled is None


@pytest.mark.slow
def test_the_hand_played_in_place_of_a_void_one_drops_out(online, referee):
    play(online)
    void = rule(online, order("void", deal=1), by=referee)
    play(online)
    play(online, 3)
    assert preview(online, order("revoke", revokes=void.pk), by=referee).ends_match
    play(online)
    revoke(void, referee)
    assert [hand.outcome for hand in table_at(online).closed] == ["played", "played", "voided"]
    assert len(assert_one_result(online).hands) == 2


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["forfeit", "award", "disqualify"])
def test_a_match_that_a_ruling_ended_goes_on_with_new_cards(online, referee, kind):
    play(online)
    before = play(online, 3)
    asked = order(kind, sides=(0,), deal=2, entry=online.first_id)
    assert preview(online, asked, by=referee).ends_match
    ruling = rule(online, asked, by=referee)
    receipt, shown = table_at(online).receipt, as_text(export_record(online.match))
    assert "The match goes on." in wording.sentence(revoke(ruling, referee))
    table = table_at(online)
    assert (assert_one_result(online), table.score, table.status) == (None, before.score, "playing")
    assert table.committed.secret not in shown
    assert fresh(online).round.completed_at is None
    assert row_of(online.round.tournament, online.first.number).entry.is_active
    play(online)
    assert len(assert_one_result(online).hands) == 2
    assert check_record(as_text(export_record(online.match)).encode(), receipt).events_after_receipt


@pytest.mark.slow
def test_a_table_that_was_forfeited_before_it_began_waits_again(first_table, referee):
    pairing = first_table(is_online=True, match_hands=1)
    revoke(rule(pairing, order("forfeit", sides=(0, 1)), by=referee), referee)
    assert table_at(pairing).status == "waiting"
    get_ready(pairing.match)
    play(pairing)
    assert assert_one_result(pairing).outcome == "played"


@pytest.mark.slow
def test_once_the_next_round_has_started_the_hands_played_decide(first_table, referee):
    pairing = first_table(4, is_online=True, match_hands=2, round_count=2)
    get_ready(pairing.match)
    orders = play(pairing).orders
    [other] = [table for table in open_tables(pairing.round) if table != pairing]
    played, unplayed = (rule(table, order("forfeit", sides=(0,)), by=referee) for table in (pairing, other))
    rounds.close_round(pairing.round, by=SYSTEM)
    start_next_round(pairing.round.tournament)
    assert revoke(played, referee).result.value.hands == tuple(orders)
    with refused("round_over"):
        revoke(unplayed, referee)
    assert list(all_discrepancies()) == []


@pytest.mark.slow
def test_in_duplicate_a_revoked_forfeit_goes_on_with_the_next_board(first_table, referee):
    pairing = first_table(4, is_online=True, is_duplicate=True, board_count=3)
    get_ready(pairing.match)
    play(pairing)
    play(pairing, 3)
    forfeit = rule(pairing, order("forfeit", sides=(1,)), by=referee)
    [first] = forfeit.result.unsealed.boards
    revoke(forfeit, referee)
    play(pairing)
    assert fresh(pairing).result.unsealed.boards[:2] == (first, None)
    correct(pairing, Result(boards=(3, -1, 2)), referee)
    assert table_at(pairing).result.points == (5, 1)
    assert list(all_discrepancies()) == []


@pytest.mark.slow
def test_a_revoked_rewind_makes_the_moves_again(online, referee):
    first = play(online, 1).seq + 1
    before = play(online, 4)
    rewind = rule(online, order("rewind", event=first), by=referee)
    play(online, 1)
    rule(online, order("pause"), by=referee)
    revoke(rewind, referee)
    assert (table_at(online).hand, table_at(online).pause.cause) == (before.hand, "referee")
    assert list(all_discrepancies()) == []


@pytest.mark.slow
def test_added_time_a_pause_and_a_substitute_are_taken_back(online, first_table, referee):
    real = first_table(people=(), match_minutes=60)

    def as_it_is():
        table = table_at(online)
        return (
            table.time_limit,
            table.pause,
            table.players,
            clocks.round_at_table(real).paused_at,
            fresh(real).seating[1].user,
        )

    before, ends_at = as_it_is(), clocks.round_at_table(real).ends_at
    for pairing in (online, real):
        for asked in (
            order("add_time", minutes=5),
            order("substitute", seat=1, incoming="替补"),
            order("pause"),
        ):
            revoke(rule(pairing, asked, by=referee), referee)
            if asked.kind == "add_time" and pairing is real:
                assert clocks.round_at_table(real).ends_at == ends_at
    assert as_it_is() == before
    assert list(all_discrepancies()) == []


def test_a_hand_cannot_be_restored_to_an_order_that_was_not_played(finished):
    with store.appending(finished.match_id) as pending:
        invented = ClosedHand(1, "played", pending.state.closed[0].order[::-1])
        pending.add(RULING)
        pending.add(HandOverruled(*invented, score_if_overruled(pending.state, invented)))
    with pytest.raises(Discrepancy, match="was not played so"):
        audit((record.body, record.hash) for record in store.records_of(finished.match_id))


@pytest.mark.slow
def test_with_real_cards_the_phone_gets_its_hands_back_and_the_result_follows(first_table, referee):
    real = first_table(match_hands=3)
    tap_in(real, "0123", "13")
    void = rule(real, order("void", deal=1), by=referee)
    award = rule(real, order("award", deal=1, sides=(0,)), by=referee)
    with refused("ruled_since"):
        revoke(void, referee)
    revoke(award, referee)
    assert sheet_of(real).hands == "13"
    tap_in(real, "02", "1230")
    results.record_result(real, tally_of(real).result, by=SYSTEM)
    assert revoke(void, referee).result.value.hands == ((0, 1, 2, 3), (1, 3), (0, 2))


@pytest.mark.slow
def test_with_real_cards_a_head_start_and_a_forfeit_are_taken_back(real, referee):
    revoke(rule(real, order("head_start", sides=(0,), level="3"), by=referee), referee)
    assert tally_of(real).shown == ("2", "2")
    tap_in(real, "02")
    forfeit = rule(real, order("forfeit", sides=(1,)), by=referee)
    assert forfeit.result.value.levels == ("5", "2")
    revoke(forfeit, referee)
    tap_in(real, "02")
    assert (fresh(real).result, tally_of(real).shown) == (None, ("8", "2"))


@pytest.mark.slow
def test_corrections_are_revoked_in_any_order(real, referee):
    results.record_result(real, win_for(0), by=SYSTEM)
    first = rule(real, order("correct", result=win_for(1)), by=referee)
    second = rule(real, order("forfeit", sides=(0,)), by=referee)
    assert "Nothing else changes" in wording.sentence(revoke(first, referee))
    assert revoke(second, referee).result.value == win_for(0)


@pytest.mark.slow
def test_penalties_and_disqualifications_are_revoked(real, referee):
    tournament = real.round.tournament
    penalty = rule(real, order("penalise", entry=real.first_id, match_points=Decimal(2)), by=referee)
    revoke(rule(real, order("lift", penalty=real.penalties.get().pk), by=referee), referee)
    assert penalties_of(tournament).get().match_points == 2
    revoke(penalty, referee)
    assert not penalties_of(tournament).exists()
    out = rule(real, order("disqualify", entry=real.first_id), by=referee)
    revoke(rule(real, order("reinstate", entry=real.first_id), by=referee), referee)
    assert Entry.objects.get(pk=real.first_id).status == "disqualified"
    revoke(out, referee)
    assert (Entry.objects.get(pk=real.first_id).status, fresh(real).result) == ("active", None)


@pytest.mark.slow
def test_revoking_a_disqualification_takes_back_its_forfeit_in_a_later_round(first_table, referee):
    earlier = first_table(4, round_count=2)
    enter_results(earlier.round)
    rounds.close_round(earlier.round, by=SYSTEM)
    round = start_next_round(earlier.round.tournament)
    out = rule(fresh(earlier), order("disqualify", entry=earlier.first_id), by=referee)
    assert len(open_tables(round)) == 1
    revoke(out, referee)
    assert len(open_tables(round)) == 2


@pytest.mark.slow
def test_only_its_author_or_the_appeal_revokes_a_ruling_and_only_once(real, referee, colleague, organiser):
    warning, other = (rule(real, order("warn", entry=real.first_id), by=referee) for _ in range(2))
    for stranger in (colleague, organiser):
        with refused("not_revocable"):
            revoke(warning, stranger)
    appeal = appeal_against(warning)
    with refused("not_revocable"):
        revoke(warning, referee)
    queue.take(appeal, by=colleague)
    with refused("not_revocable"):
        revoke(other, colleague, appeal)
    revocation = revoke(warning, colleague, appeal)
    for ruling, by in ((warning, referee), (revocation, colleague)):
        with refused("not_revocable"):
            revoke(ruling, by)


@pytest.mark.slow
def test_an_appeal_is_final_on_every_path(real, referee, colleague, organiser, client, script):
    results.record_result(real, win_for(0), by=SYSTEM)
    penalty = penalties.penalise(real.first, by=referee, reason="迟到", match_points=1, pairing=real)
    appeal = appeal_against(rule(real, order("correct", result=win_for(1)), by=referee))
    with refused("own_ruling"):
        correct(real, win_for(0), referee)
    rule(real, order("dismiss"), by=colleague, case=queue.take(appeal, by=colleague))
    settled = fresh(real).result_id
    client.force_login(referee)
    page = reverse("console:result", args=[real.round.tournament.slug, real.pk])
    reply = client.post(page, {"score": "K 8", "reason": "改回", "replaces": settled})
    assert "settled this match on appeal" in reply.content.decode()
    for change in (
        lambda by: correct(real, win_for(0), by),
        lambda by: clear_result(real, by=by, reason="清除", replaces=settled),
        lambda by: penalties.lift_penalty(penalty, by=by, reason="免除"),
        lambda by: penalties.penalise(real.second, by=by, reason="迟到", match_points=1, pairing=real),
    ):
        for official in (referee, colleague):
            with refused("final"):
                change(official)
    ruling = {"kind": "forfeit", "sides": [0], "reason": "弃权"}
    correction = {"levels": ["K", "8"], "reason": "笔误", "replaces": settled}
    for path, body in (("correction/", correction), ("rulings/", ruling)):
        assert script.refusal("post", address_of(real) + path, body) == (409, "final")
        before = fresh(real).result_id
        script.post(address_of(real) + path, **body, confirm_final=True)
        assert fresh(real).result_id != before


@pytest.mark.slow
def test_the_api_previews_lists_and_revokes_on_appeal(finished, referee, script):
    rulings, played = f"{address_of(finished)}rulings/", finished.result.value
    forfeit = rule(finished, order("forfeit", sides=(0,)), by=referee)
    assert script.refusal("post", f"{rulings}{forfeit.pk}/revoke/", {"reason": "错判"}) == (
        409,
        "not_revocable",
    )
    assert script.refusal("post", rulings, {"kind": "fine", "reason": "错判"}) == (400, "invalid")
    appeal = appeal_against(forfeit)
    shown = script.post(f"{rulings}preview/", kind="revoke", revokes=forfeit.pk, reason="错判")
    assert (shown["result"][1], fresh(finished).result) == (str(finished.result), forfeit.result)
    made = script.post(f"{rulings}{forfeit.pk}/revoke/", reason="错判")
    assert (made["case"], made["revokes"], made["text"]) == (appeal.number, forfeit.pk, shown["text"])
    assert [(row["is_revoked"], row["appeal"]) for row in script.rows(rulings)] == [
        (True, appeal.number),
        (False, None),
    ]
    assert "错判" not in str(script.rows(rulings))
    assert assert_one_result(finished) == played


@pytest.mark.slow
def test_a_cleared_match_leaves_its_rulings_behind(finished, referee, client):
    forfeit = rule(finished, order("forfeit", sides=(0,)), by=referee)
    clear_result(finished, by=referee, reason="重赛", replaces=forfeit.result_id, confirm_voids=True)
    with refused("not_revocable"):
        revoke(forfeit, referee)
    client.force_login(referee)
    assert client.get(forfeit.case.get_absolute_url()).status_code == 200
    assert list(all_discrepancies()) == []


@pytest.mark.slow
def test_undo_takes_back_a_ruling_and_its_revocation_at_the_table_too(finished, first_table, referee):
    real = first_table(people=())
    tap_in(real, "0123", "13")

    def hands():
        return table_at(finished).closed, fresh(finished).result, sheet_of(real).hands

    for pairing in (finished, real):
        played = hands()
        void = rule(pairing, order("void", deal=1), by=referee)
        voided = hands()
        revoke(void, referee)
        for expected in (voided, played):
            undo(pairing.round.tournament, by=referee)
            assert hands() == expected
            assert_one_result(finished)

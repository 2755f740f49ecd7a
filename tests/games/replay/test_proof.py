import json
import re
import subprocess
import sys
from dataclasses import replace
from io import StringIO

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import translation
from django.utils.html import strip_tags

from core.errors import Refused
from games import store
from games.engine.events import CardsPlayed, HandDealt
from games.engine.transcripts import judge, parse_transcript
from games.flow import events as e
from games.flow.fold import MOVES
from games.flow.pending import PendingEvents
from games.replay.files import MAX_BYTES, BadFile
from games.replay.proof import check_record
from games.replay.record import as_text, export_record, readable_parts
from games.services import control
from games.services.clocks import play_out
from tests.support.replays import unsigned
from tests.support.tables import BOTS, RULING, get_ready, make_match, play_moves, seeded_secrets
from tests.support.tournaments import make_tournament, open_tables, start_next_round


@pytest.fixture(autouse=True)
def _in_english():
    with translation.override("en"):
        yield


def complaint(document, receipt=""):
    with pytest.raises(BadFile) as fault:
        check_record(document if isinstance(document, bytes) else json.dumps(document).encode(), receipt)
    return fault.value.message


def forge(match, change):
    """The record with its events changed, and every number, hash and readable copy made to fit."""
    created, *later = change(store.records_of(match.pk))
    pending = PendingEvents(created.event, created.at, str)
    for record in later:
        pending.at, event = record.at, record.event
        if isinstance(event, e.HandClosed):
            event = replace(event, last_hash=pending.state.hand_link.hash)
        pending.add(event, record.auto)
    events = [{"hash": record.hash, "text": record.body} for record in pending.records]
    copies = readable_parts(pending.state, pending.records) if pending.state.is_over else {}
    return unsigned(export_record(match)) | copies | {"events": events}


def first(match, kind, where=lambda event: True):
    return next(r for r in store.records_of(match.pk) if isinstance(r.event, kind) and where(r.event))


def with_fields(target, **fields):
    return lambda records: [
        r._replace(event=replace(r.event, **fields)) if r == target else r for r in records
    ]


def test_the_forger_changes_nothing_by_itself(finished):
    assert forge(finished, list) == unsigned(export_record(finished))


def test_an_illegal_move_is_found(finished):
    played = first(finished, CardsPlayed, lambda event: event.kind == "pair")
    forged = forge(finished, with_fields(played, kind="bomb"))
    assert complaint(forged) == f"Event {played.number}: the rules do not allow this move."


def test_a_stacked_deal_is_found(finished):
    dealt = first(finished, HandDealt)
    east, north, *others = dealt.event.holdings
    stacked = with_fields(dealt, holdings=(north, east, *others))
    forged = forge(finished, lambda records: stacked(records)[: dealt.number])
    assert complaint(forged).startswith(f"Event {dealt.number}: the deal does not follow from the secret")


def test_another_secret_is_found(finished):
    forged = forge(finished, with_fields(first(finished, e.DealCommitted), secret="ab" * 32))
    assert complaint(forged).startswith("Event 2: the deal does not follow from the secret")


def test_a_wrong_result_is_found(finished):
    forged = forge(finished, with_fields(first(finished, e.MatchEnded), levels=("K", "2")))
    assert complaint(forged) == f"Event {finished.seq}: the result does not follow from the play."


@pytest.mark.parametrize("dropped", [1, 2, 3, 40])
def test_a_truncated_record_is_found(finished, dropped):
    message = complaint(forge(finished, lambda records: records[:-dropped]))
    assert "before the end of the match" in message or "is missing" in message


def test_a_rewind_needs_a_ruling(players):
    match = make_match(players)
    get_ready(match)
    play_moves(match, 3)
    control.rewind(match, first(match, MOVES).number, RULING)
    play_moves(match, 2)
    control.forfeit(match, (1,), RULING)
    assert len(export_record(match)["hands"][0]["moves"]) == 2
    assert check_record(as_text(export_record(match)).encode()).rulings == 2
    ruled = first(match, e.Ruled)
    forged = forge(match, lambda records: [record for record in records if record != ruled])
    assert complaint(forged) == f"Event {ruled.number}: it needs a ruling, and there is none."


def test_a_changed_text_breaks_its_hash(finished):
    record = export_record(finished)
    record["events"][9]["text"] += " "
    assert complaint(record).startswith("Event 10: its hash does not match")


def leaves(value, path=()):
    if isinstance(value, dict | list) and value:
        for key, item in value.items() if isinstance(value, dict) else list(enumerate(value))[:2]:
            yield from leaves(item, (*path, key))
    else:
        yield path


def test_every_readable_copy_is_checked(db):
    match = make_match(BOTS)
    control.award_hand(match, 1, 0, RULING)
    control.forfeit(match, (0,), RULING)
    text = as_text(export_record(match))
    paths = [path for path in leaves(json.loads(text)) if path[0] not in ("names", "events")]
    assert len(paths) > 25
    for *path, last in [*paths, ("hands", 0, "note"), ("winner",)]:
        part = record = json.loads(text)
        for key in path:
            part = part[key]
        part[last] = "changed"
        assert (path or [last])[0] in complaint(record)


def test_a_changed_move_in_the_readable_hand_is_named(finished):
    record = export_record(finished)
    record["hands"][1]["moves"][7][1] = "HR HR SB SB"
    assert complaint(record) == "hands[1].moves[7][1] does not agree with the events."


def test_the_hands_of_a_record_are_transcripts(finished):
    for hand in export_record(finished)["hands"]:
        assert judge(parse_transcript(json.dumps(hand))).state.order == hand["order"]


def test_a_made_up_match_or_an_added_ruling_cannot_borrow_the_signature(finished):
    signature = {"signature": export_record(finished)["signature"]}
    made_up = forge(finished, with_fields(first(finished, e.MatchCreated), salt="00"))
    assert "signature does not match" in complaint(made_up | signature)
    control.set_result(finished, ("2", "K"), 1, RULING)
    assert "signature does not match" in complaint(export_record(finished) | signature)


def test_a_faults_detail_is_in_the_pages_language_or_left_out(finished, client):
    def fault(content, language):
        sent = {"file": SimpleUploadedFile("a.json", content)}
        page = client.post(reverse("replay:verify"), sent, headers={"Accept-Language": language}).text
        return strip_tags(page.partition('role="alert">')[2].partition("<form")[0])

    stacked = forge(finished, with_fields(first(finished, e.DealCommitted), secret="ab" * 32))
    illegal = forge(finished, with_fields(first(finished, CardsPlayed), kind="joker_bomb"))
    assert "不是事先承诺的那个" in fault(json.dumps(stacked).encode(), "zh-hans")
    assert "Expecting" in fault(b"{", "en")
    unreadable = HEAD + b', "events": [{"hash": "", "text": "{"}]}'
    for content in (json.dumps(stacked).encode(), json.dumps(illegal).encode(), unreadable, b"{"):
        for language in ("zh-hans", "zh-hant"):
            assert re.findall("[A-Za-z]+", fault(content, language)) in ([], ["JSON"])


def test_the_receipt_tells_an_unsigned_made_up_match_from_the_real_one(finished):
    receipt = finished.summary["receipt"]
    made_up = forge(finished, with_fields(first(finished, e.MatchCreated), salt="00"))
    assert check_record(json.dumps(made_up).encode()).receipt != receipt
    assert "not the one that this receipt belongs to" in complaint(made_up, receipt)
    assert "not the one" in complaint(export_record(finished), first(finished, HandDealt).hash)


def test_a_receipt_does_not_vouch_for_later_rulings(finished):
    receipt, before = finished.summary["receipt"], export_record(finished)
    control.set_result(finished, ("2", "K"), 1, RULING)
    after = as_text(export_record(finished)).encode()
    assert check_record(after, receipt).events_after_receipt == 2
    assert check_record(after, finished.last_hash).events_after_receipt == 0
    assert "not the one" in complaint(before, finished.last_hash)


def test_a_live_match_has_no_record(db):
    with pytest.raises(Refused, match="not over"):
        export_record(make_match(BOTS))


def test_names_are_masked_and_outside_the_hashes(players):
    players[0].is_masked = True
    players[0].save()
    match = make_match(players)
    control.forfeit(match, (0,), RULING)
    record = export_record(match)
    assert "陈东" not in json.dumps(record, ensure_ascii=False)
    assert check_record(as_text(record).encode()).names == ["陈**", "林北", "何西", "高南"]
    del record["names"], record["signature"]
    assert check_record(json.dumps(record).encode()).receipt == match.last_hash


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_a_record_that_windows_saved_again_is_read(players, encoding):
    match = make_match(players)
    control.cancel(match)
    text = as_text(export_record(match)).replace("\n", "\r\n")
    assert check_record(text.encode(encoding)).result.cause == "cancelled"


HEAD = b'{"format": "guandan-match-record", "version": 1'


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b" \n", "文件是空的"),
        (b" " * (MAX_BYTES + 1), "10 MB"),
        (b" " * (MAX_BYTES + 9999), "10 MB"),
        (HEAD + b',\n "events": [', "第 2 行第 13 列"),
        (b"\x89PNG\r\n\x1a\n\0\0", "第 1 行第 1 列"),
        (b"[" * 100_000, "嵌套太深"),
        (b"[1]", "这不是牌局记录"),
        (HEAD + b"7}", "只能读取第 1 版"),
        (HEAD + b', "version": 1}', "出现了两次"),
        (HEAD + b"}", "事件的列表"),
        (HEAD + b', "events": [{"hash": 1, "text": ""}]}', "第 1 个事件：必须有且只有"),
        (HEAD + b', "events": [{"hash": "", "text": "{"}]}', "第 1 个事件：内容已损坏"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_page_names_the_place_and_the_cause_in_chinese(client, content, expected):
    response = client.post(reverse("replay:verify"), {"file": SimpleUploadedFile("a.json", content)})
    assert expected in response.text


def test_the_download_passes_the_pages_check(finished, policy, client):
    policy.allow = {"public": True}
    download = client.get(reverse("replay:record", args=[finished.key]))
    assert download["Content-Disposition"].startswith("attachment")

    def check(receipt):
        file = SimpleUploadedFile("a.json", download.content)
        return client.post(reverse("replay:verify"), {"file": file, "receipt": receipt}).text

    assert "凭证相符。" in check(f"{finished.last_hash[:12]} {finished.last_hash[12:24].upper()}")
    assert "记录核验无误" not in check("0" * 64)
    assert "至少输入前 20 位" in check("abc")


@pytest.mark.slow
def test_the_command_needs_no_database(finished, tmp_path):
    path = tmp_path / "record.json"
    path.write_text(as_text(export_record(finished)), encoding="utf-8")
    command = [sys.executable, settings.BASE_DIR / "manage.py", "verify_record", path]
    run = subprocess.run(
        [*command, "--receipt", finished.last_hash],
        env={"GUANDAN_DATA_DIR": str(tmp_path / "data")},
        capture_output=True,
        text=True,
    )
    assert (run.returncode, run.stderr, run.stdout.splitlines()[-1]) == (0, "", "The receipt matches.")
    assert not list(tmp_path.rglob("*.sqlite3"))


def test_the_command_refuses_what_it_cannot_use(tmp_path):
    (tmp_path / "a").write_text("{")
    for arguments, cause in [
        ([tmp_path / "a"], "Line 1, column 2"),
        ([tmp_path / "b"], "cannot read"),
        ([tmp_path / "a", "--receipt", ""], "A receipt is 64"),
    ]:
        with pytest.raises(CommandError, match=cause) as error:
            call_command("verify_record", *arguments, stdout=StringIO())
        assert error.value.returncode == 1


def test_export_match_takes_the_pairings_id(club):
    tournament = make_tournament(club, 4)
    online, on_paper = open_tables(start_next_round(tournament))
    online.match = make_match(BOTS, max_hands=1)
    online.save()
    for number, cause in [
        (online.pk, "not over"),
        (on_paper.pk, "not been played online"),
        (10**30, "no match"),
    ]:
        with pytest.raises(CommandError, match=cause):
            call_command("export_match", number)
    play_out(online.match, seeded_secrets(1))
    call_command("export_match", online.pk, stdout=(output := StringIO()))
    assert check_record(output.getvalue().encode(), online.match.last_hash).deals == 1

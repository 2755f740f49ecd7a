import hashlib
import json
from io import StringIO

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from core.errors import Refused
from games.replay import site_keys
from games.replay.models import SigningKey
from games.replay.record import export_record
from games.replay.signatures import public_half, signature_of
from games.replay.trust import fingerprint_of
from games.services import control
from tests.support.elsewhere import at_once
from tests.support.replays import unsigned
from tests.support.tables import RULING, make_match

WARNING = "Warning: anyone could have made this record"


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


@pytest.fixture
def match(players):
    match = make_match(players)
    control.forfeit(match, (0,), RULING)
    return match


@pytest.fixture
def record(match):
    return export_record(match)


@pytest.fixture
def verify(tmp_path):
    def verify(record, *options):
        path = tmp_path / "record.json"
        path.write_bytes(record if isinstance(record, bytes) else json.dumps(record).encode())
        return run("verify_record", path, *options)

    return verify


@pytest.fixture
def page(client):
    def page(record, **fields):
        file = SimpleUploadedFile("a.json", json.dumps(record).encode())
        return client.post(reverse("replay:verify"), {"file": file, **fields}).text

    return page


def run(*arguments):
    call_command(*arguments, stdout=(output := StringIO()), stderr=output)
    return output.getvalue()


def swapped(record):
    names = [record["names"][player] for player in record["players"]]
    return record | {"names": dict(zip(record["players"], names[1:] + names[:1], strict=True))}


def signed_elsewhere(record):
    return record | {"signature": signature_of(record, Ed25519PrivateKey.generate())}


def fingerprint(record):
    return fingerprint_of(record["signature"]["key"])


def test_the_site_knows_its_own_record(record, verify, page, django_assert_num_queries):
    with django_assert_num_queries(0):
        report = verify(record, "--signed", "--receipt", record["receipt"])
    assert report.splitlines()[3:] == [
        f"Signed by this site (key {fingerprint(record)}).",
        "East-West: 陈东, 何西. North-South: 林北, 高南.",
        "The receipt matches.",
    ]
    assert all(text in page(record) for text in ("由本站签名。", "陈东 · 何西", fingerprint(record)))


def test_the_documented_signature_matches_the_published_key(record, client):
    (published,) = client.get("/.well-known/guandan-keys.json").json()["results"]
    assert client.get("/api/v1/signing-keys/").json()["results"] == [published]
    assert published.keys() == {"algorithm", "key", "fingerprint", "status"}
    key = bytes.fromhex(published["key"])
    assert published["fingerprint"].replace("-", "") == hashlib.sha256(key).hexdigest()[:32]
    signed = {"events": [event["hash"] for event in record["events"]], "format": "guandan-match-record"}
    message = json.dumps(signed | {"names": record["names"], "version": 1}, separators=(",", ":"))
    Ed25519PublicKey.from_public_bytes(key).verify(
        bytes.fromhex(record["signature"]["value"]), message.encode()
    )


def test_swapped_names_fail_even_with_the_true_receipt(record, verify, page):
    for forged in (swapped(record), record | {"names": {}}):
        with pytest.raises(CommandError, match="signature does not match"):
            verify(forged, "--receipt", record["receipt"])
        assert "签名不符" in page(forged, receipt=record["receipt"])


@pytest.mark.parametrize(
    ("disguise", "english", "chinese"),
    [(unsigned, "is not signed", "没有签名"), (signed_elsewhere, "an unknown key", "未知的密钥")],
)
def test_a_forgery_with_no_signature_or_its_own_does_not_look_good(
    record, verify, page, disguise, english, chinese
):
    forged = disguise(swapped(record))
    report, shown = verify(forged, "--receipt", record["receipt"]), page(forged, receipt=record["receipt"])
    assert (english in report, WARNING in report, chinese in shown) == (True, True, True)
    assert "陈东" not in report + shown
    assert "notice success" not in shown
    for demand in (["--signed"], ["--key", fingerprint(record)]):
        with pytest.raises(CommandError, match=r"not signed|not by one that you trust"):
            verify(forged, *demand)
    assert 'role="alert"' in page(forged, key=fingerprint(record))


def test_a_record_cannot_vouch_for_itself(record, verify):
    forged = signed_elsewhere(swapped(record))
    for claim, complaint in [
        ({"signature": forged["signature"] | {"key": record["signature"]["key"]}}, "does not match"),
        ({"signature": forged["signature"] | {"site": "https://club.example"}}, "damaged"),
        ({"signature": None}, "damaged"),
        ({"site": "https://club.example"}, "site does not agree"),
    ]:
        with pytest.raises(CommandError, match=complaint):
            verify(forged | claim)


def test_another_sites_key_can_be_named(record, verify, page, client, tmp_path):
    listed = tmp_path / "keys.json"
    listed.write_bytes(client.get(reverse("replay:keys")).content)
    site_keys.folder_copy().unlink()
    SigningKey.objects.all().delete()
    for key in (listed, record["signature"]["key"], fingerprint(record).upper().replace("-", " ")):
        assert "Signed by the key that you gave" in verify(record, f"--key={key}", "--key", "0" * 32)
    assert "由您指定的密钥签名" in page(record, key=fingerprint(record))
    assert "密钥指纹共 32 位" in page(record, key="abc")
    for key, complaint in [("abc", "A fingerprint is 32"), (tmp_path / "record.json", "not a site's list")]:
        with pytest.raises(CommandError, match=complaint):
            verify(record, f"--key={key}")
    with pytest.raises(CommandError, match="not by one that you trust"):
        verify(record, "--signed")


def test_a_record_that_was_only_saved_again_keeps_its_signature(record, verify):
    text = json.dumps(record, indent="\t", sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    for encoding in ("utf-8-sig", "utf-16"):
        assert "陈东" in verify(text.encode(encoding), "--signed")
    with pytest.raises(CommandError, match="Save the file as UTF-8"):
        verify(text.encode("gb18030"))


def test_a_lost_key_is_replaced_only_on_request(match, record, settings, verify, page, client, policy):
    settings.SECRET_KEY = "another secret key"
    policy.allow = {"public": True}
    with pytest.raises(Refused, match="signing_key --new"):
        export_record(match)
    assert not site_keys.made_with(settings.SECRET_KEY)
    download = client.get(reverse("replay:record", args=[match.key]))
    assert (download.status_code, "无法为记录签名" in download.text) == (409, True)
    assert "Signed by this site (" in verify(record)

    listed = run("signing_key", "--new")
    again = export_record(match)
    assert listed.split() == [fingerprint(again), "current", fingerprint(record), "earlier"]
    assert "with an earlier key" in verify(record, "--signed")
    assert "以前的密钥" in page(record)


def test_a_revoked_key_vouches_for_nothing(match, record, verify, page):
    run("signing_key", "--revoke", fingerprint(record))
    assert WARNING in verify(record)
    assert "已被本站作废" in page(record)
    with pytest.raises(CommandError, match="revoked"):
        verify(record, "--key", fingerprint(record))
    assert "Signed by this site (" in verify(export_record(match))
    with pytest.raises(CommandError, match="has no key"):
        run("signing_key", "--revoke", "0" * 32)


def test_keys_that_the_database_lacks_are_kept_and_can_be_recognised(match, record, verify, tmp_path, caplog):
    SigningKey.objects.all().delete()
    export_record(match)
    (kept,) = tmp_path.glob("signing_keys-before-*.json")
    assert f"--recognise {kept}" in caplog.text
    assert "an unknown key" in verify(record)
    run("signing_key", "--recognise", kept)
    assert "with an earlier key" in verify(record)


def test_a_damaged_copy_of_the_keys_is_named_and_mended(match, record, verify):
    site_keys.folder_copy().write_text("{")
    assert "signing_keys.json cannot be read" in verify(record)
    export_record(match)
    assert "Signed by this site" in verify(record)


def test_those_who_start_together_share_one_key(transactional_db):
    keys = at_once(*[site_keys.private_key] * 4)
    assert set(map(public_half, keys)) == {SigningKey.objects.get().public_key}

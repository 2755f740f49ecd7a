import pytest
from django.db import IntegrityError, transaction
from playwright.sync_api import expect

from accounts.models import AuditRecord
from core.append_only import missing_triggers, triggers_dropped


@pytest.mark.parametrize("change", [lambda rows: rows.update(action="x"), lambda rows: rows.delete()])
def test_an_append_only_table_refuses_changes(db, change):
    AuditRecord.objects.create(action=AuditRecord.Action.LINK_ISSUED)
    with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
        change(AuditRecord.objects.all())
    assert AuditRecord.objects.get().action == "link_issued"


def test_missing_triggers_are_noticed(db):
    assert missing_triggers() == []
    with triggers_dropped():
        assert "accounts_auditrecord_no_delete" in missing_triggers()
    assert missing_triggers() == []


@pytest.mark.parametrize("address", ["/a%00b/", "/healthz?q=%00"])
def test_a_nul_in_the_address_is_a_bad_request(client, address):
    assert client.get(address).status_code == 400


@pytest.mark.parametrize(
    ("locale", "heading"),
    [("zh-CN", "没有这个页面"), ("zh-TW", "沒有這個頁面"), ("en-GB", "There is no such page")],
)
def test_the_browser_chooses_the_language(open_page, locale, heading):
    expect(open_page("/nowhere/", locale=locale).get_by_role("heading")).to_have_text(heading)

import errno
import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured

from core.datadir import ensure_writable, stored_secret_key


def test_servers_that_start_together_agree_on_one_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        keys = set(pool.map(stored_secret_key.__wrapped__, [tmp_path / "data"] * 8))
    assert keys == {(tmp_path / "data" / "secret_key").read_text()}


def test_a_key_that_cannot_be_stored_leaves_nothing_in_the_way(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(ImproperlyConfigured, match="No space left on device"):
            stored_secret_key(tmp_path)
    assert {file.name for file in tmp_path.iterdir()} <= {"secret_key.lock"}
    assert len(stored_secret_key(tmp_path)) > 50


def test_a_file_that_another_user_left_is_named(tmp_path, monkeypatch):
    (tmp_path / "server.lock").touch()
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # Root, as in CI, may write to anything.
    with pytest.raises(ImproperlyConfigured, match=r"\(server.lock\): Permission denied"):
        ensure_writable(tmp_path)

"""A backup in a subprocess, which imports this module before Django is set up."""

import io
import os
from functools import partial
from pathlib import Path

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.db import DatabaseError

from core.subprocesses import SubprocessFailed, run_in_subprocess

_TIMEOUT_SECONDS = 60 * 60
_EXPECTED_ERRORS = (CommandError, DatabaseError, ImproperlyConfigured)


def back_up_in_subprocess(path: Path) -> None:
    """Any failure is a SubprocessFailed that names the cause."""
    backup = partial(_run_backup_command, settings.DATA_DIR, path)
    try:
        run_in_subprocess(backup, timeout=_TIMEOUT_SECONDS, reraise=_EXPECTED_ERRORS)
    except _EXPECTED_ERRORS as error:
        raise SubprocessFailed(str(error)) from error


def _run_backup_command(data_dir: Path, path: Path) -> None:
    # The absolute path, because the child has another working directory.
    os.environ["GUANDAN_DATA_DIR"] = str(data_dir)
    django.setup()
    call_command("backup", path, stdout=io.StringIO(), stderr=io.StringIO())

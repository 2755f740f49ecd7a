"""Runs in the automatic backup's subprocess, so it must be importable before Django is set up."""

import io
import os
from pathlib import Path

import django
from django.core.management import call_command


def run_backup_command(data_dir: Path, path: Path) -> None:
    # The absolute path, because the child has another working directory.
    os.environ["GUANDAN_DATA_DIR"] = str(data_dir)
    django.setup()
    call_command("backup", path, stdout=io.StringIO(), stderr=io.StringIO())

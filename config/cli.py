"""The entry point behind both `manage.py` and the installed `guandan` command."""

import io
import os
import runpy
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands, load_command_class
from django.db import DatabaseError

from config import __version__
from core.faults import fault_behind

_OUR_PACKAGES = ("accounts", "config", "core", "games", "tournaments")
_INTERRUPTED = 130


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    _prepare_streams()
    try:
        if sys.argv[1:] in ([], ["-h"], ["--help"]):
            print(_overview())
        elif sys.argv[1:] == ["--version"]:
            print(__version__)
        elif sys.argv[1] == "celery":
            _run_celery()
        else:
            execute_from_command_line(sys.argv)
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except DatabaseError as error:
        if "--traceback" in sys.argv:
            raise
        fault = fault_behind(error)
        sys.exit(
            f"The database failed: {_root_cause(error)}\n{fault.for_terminal() if fault else '数据库出错。'}"
        )


def _run_celery() -> None:
    """Celery looks for `config` in the working directory first. Here ours is already imported."""
    sys.argv[1:2] = ["-A", "config"]
    runpy.run_module("celery", run_name="__main__")


def _root_cause(error: BaseException) -> BaseException:
    """The rollback after a failed write fails too, and its message hides the original error."""
    while isinstance(error.__context__, DatabaseError):
        error = error.__context__
    return error


def _prepare_streams() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A terminal knows its encoding. Into a file, Windows would use a code page that may lack Chinese.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace", line_buffering=True)


def _overview() -> str:
    """Django's own list buries the product's dozen commands among fifty others."""
    django.setup()
    lines = ["To start / 启动: guandan start", ""]
    for name, app in sorted(get_commands().items()):
        if app.partition(".")[0] in _OUR_PACKAGES:
            lines.append(f"  {name:15}{load_command_class(app, name).help}")
    lines.append(f"  {'celery':15}Runs a worker or beat, on a site with several processes.")
    return "\n".join([*lines, "", "Each has --help. `guandan help` also lists Django's commands."])

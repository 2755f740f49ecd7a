import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import translation
from openpyxl.utils import column_index_from_string

from config.errors import Refused
from tournaments.rosters.reading import ENCODINGS, MAX_BYTES, Choices, Kind, Role, Roster, read_roster

_PROBLEMS_SHOWN = 30


class Command(BaseCommand):
    help = "Reads a sign-up list (xlsx, xls, CSV or text) and prints its entries as JSON."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="the list, or - for standard input")
        parser.add_argument("--dry-run", action="store_true", help="store nothing")
        parser.add_argument("--kind", choices=[kind.value for kind in Kind], help="what an entry is")
        parser.add_argument("--sheet", default="", help="the name of the sheet to read")
        parser.add_argument("--encoding", default="", choices=ENCODINGS)
        parser.add_argument("--header-row", type=int, metavar="N", help="0 if there is no header")
        parser.add_argument(
            "--column",
            action="append",
            default=[],
            metavar="C=ROLE",
            help=f"what a column holds, such as B=players; the roles are {', '.join(Role)}",
        )
        parser.add_argument("--skip-row", action="append", default=[], type=int, metavar="N")
        parser.add_argument("--pair-up", action="store_true", help="every two rows are a pair")

    def handle(self, *args: Any, **options: Any) -> None:
        with translation.override("en"):
            try:
                roster = read_roster(_contents(options["file"]), _choices(options)).roster
            except Refused as refusal:
                raise CommandError(str(refusal)) from refusal
            _stop_at_problems(roster)
            self.stdout.write(json.dumps(_report(roster), ensure_ascii=False))


def _contents(path: str) -> bytes:
    try:
        with sys.stdin.buffer if path == "-" else Path(path).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}") from error


def _choices(options: dict[str, Any]) -> Choices:
    return Choices(
        kind=Kind(options["kind"]) if options["kind"] else None,
        encoding=options["encoding"],
        sheet=options["sheet"],
        header_row=options["header_row"],
        roles=dict(map(_column_role, options["column"])),
        skipped_rows=frozenset(options["skip_row"]),
        pair_up=options["pair_up"],
    )


def _column_role(text: str) -> tuple[int, Role]:
    letter, _, role = text.partition("=")
    try:
        return column_index_from_string(letter) - 1, Role(role.lower())
    except ValueError as error:
        raise CommandError(f"--column {text}: write a letter, = and one of {', '.join(Role)}.") from error


def _stop_at_problems(roster: Roster) -> None:
    if not roster.problems:
        return
    lines = [str(problem) for problem in roster.problems[:_PROBLEMS_SHOWN]]
    if len(roster.problems) > _PROBLEMS_SHOWN:
        lines.append(f"…and {len(roster.problems) - _PROBLEMS_SHOWN} more.")
    lines.append("Nothing is imported. Mend the list, or see --help for --skip-row, --column and --kind.")
    raise CommandError("\n".join(lines))


def _report(roster: Roster) -> dict[str, Any]:
    entries = [
        {"name": entry.name, "players": entry.players, "club": entry.club}
        | ({"seed": entry.seed} if entry.seed else {})
        for entry in roster.entries
    ]
    return {"entries": entries, "warnings": [str(warning) for warning in roster.warnings]}

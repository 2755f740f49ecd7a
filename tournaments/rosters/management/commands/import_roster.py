import json
import sys
from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import translation
from openpyxl.utils import column_index_from_string

from accounts.actors import SYSTEM
from core.database import prepare_database
from core.errors import Refused
from tournaments.models import Tournament
from tournaments.rosters.importing import import_roster, plan_import, refuse_problems
from tournaments.rosters.matching import kind_of
from tournaments.rosters.reading import (
    COLUMNS,
    ENCODINGS,
    MAX_BYTES,
    Choices,
    Kind,
    ListedEntry,
    Note,
    read_roster,
)

_HINT = (
    "\nMend the list, or see --help for --skip-row, --namesake-row, --who, --column, --kind and --pair-up."
)


class Command(BaseCommand):
    help = "Adds the entries of a sign-up list (xlsx, xls, docx, CSV or text), and prints them as JSON."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="the list, or - for standard input")
        parser.add_argument("--tournament", metavar="SLUG", help="the tournament to add them to")
        parser.add_argument("--dry-run", action="store_true", help="store nothing")
        parser.add_argument(
            "--kind", choices=[kind.value for kind in Kind], help="what an entry is, if no tournament says"
        )
        parser.add_argument("--sheet", default="", help="the name of the sheet to read")
        parser.add_argument("--encoding", default="", choices=ENCODINGS)
        parser.add_argument("--header-row", type=int, metavar="N", help="0 if there is no header")
        parser.add_argument(
            "--column",
            action="append",
            default=[],
            metavar="C=ROLE",
            help=f"what a column holds, such as B=players; the roles are {', '.join(COLUMNS)}",
        )
        parser.add_argument("--skip-row", action="append", default=[], type=int, metavar="N")
        parser.add_argument(
            "--namesake-row",
            action="append",
            default=[],
            type=int,
            metavar="N",
            help="this row is another person than the entered one of the same name",
        )
        parser.add_argument(
            "--who",
            action="append",
            default=[],
            metavar="ROW.PLACE=KEY",
            help="which member a name is, or new; a refusal lists the answers to choose from",
        )
        parser.add_argument("--all-new", action="store_true", help="do not recognise club members by name")
        parser.add_argument("--pair-up", action="store_true", help="every two rows are a pair")

    def handle(self, *args: Any, **options: Any) -> None:
        if not (options["tournament"] or options["dry_run"]):
            raise CommandError(
                "Give --tournament SLUG to import the list, or --dry-run to see how it is read."
            )
        with translation.override("en"):
            try:
                data, choices = _contents(options["file"]), _choices(options)
                report = (
                    _into_tournament(data, choices, options)
                    if options["tournament"]
                    else _read(data, choices)
                )
            except Refused as refusal:
                hint = _HINT if refusal.code == "ambiguous" else ""
                raise CommandError(f"{refusal}{hint}") from refusal
        self.stdout.write(json.dumps(report, ensure_ascii=False, default=float))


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


def _column_role(text: str) -> tuple[int, str]:
    letter, _, role = text.partition("=")
    try:
        return column_index_from_string(letter) - 1, COLUMNS[role.lower()].key
    except (KeyError, ValueError) as error:
        raise CommandError(f"--column {text}: write a letter, = and one of {', '.join(COLUMNS)}.") from error


def _read(data: bytes, choices: Choices) -> dict[str, Any]:
    roster = read_roster(data, choices).roster
    refuse_problems(roster.problems)
    return _report(roster.entries, roster.warnings)


def _into_tournament(data: bytes, choices: Choices, options: dict[str, Any]) -> dict[str, Any]:
    prepare_database()
    tournament = Tournament.objects.filter(slug=options["tournament"]).first()
    if tournament is None:
        raise CommandError(f"There is no tournament with the short name {options['tournament']}.")
    roster = read_roster(data, replace(choices, kind=kind_of(tournament))).roster
    matching = {"namesake_rows": options["namesake_row"], "recognise": not options["all_new"]}
    matching["answers"] = dict(answer.partition("=")[::2] for answer in options["who"])
    if options["dry_run"]:
        plan = plan_import(tournament, roster, **matching)
        refuse_problems(plan.unsettled)
    else:
        plan = import_roster(tournament, roster, by=SYSTEM, **matching)
    counts = {"new": len(plan.new), "already_entered": len(plan.candidates) - len(plan.new)}
    return _report(plan.admitted, plan.warnings) | counts


def _report(listed: list[ListedEntry], warnings: list[Note]) -> dict[str, Any]:
    entries = [
        {"name": entry.name, "players": entry.players, "club": entry.club}
        | {name: value for name, value in entry.details.items() if value}
        for entry in listed
    ]
    return {"entries": entries, "warnings": [str(warning) for warning in warnings]}

from typing import Any

from django.core.management import CommandError, CommandParser

from core.database import DatabaseCommand
from tournaments.models import Format
from tournaments.selectors.standings import standings_of
from tournaments.simulation import Simulation, simulate
from tournaments.wording.labels import points_text

_MAX_ENTRIES = 10_000


class Command(DatabaseCommand):
    help = "Creates a public tournament, runs it to its end, and prints the standings."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--slug", required=True, help="its short name in addresses")
        parser.add_argument("--format", required=True, choices=Format.values)
        parser.add_argument("--entries", required=True, type=int)
        parser.add_argument("--rounds", type=int, help="for Swiss, individual and team events")
        parser.add_argument("--seed", type=int, default=0)
        parser.add_argument(
            "--hands", type=int, default=4, help="in a match; a knockout's tie plays one more"
        )
        parser.add_argument(
            "--results-only", action="store_true", help="enter random slips instead of playing"
        )
        parser.add_argument(
            "--duplicate", action="store_true", help="every table plays the same --hands boards"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if not options["slug"].strip():
            raise CommandError("--slug cannot be empty.")
        for name, most in (("entries", _MAX_ENTRIES), ("rounds", 99), ("hands", 99)):
            if options[name] is not None and not 1 <= options[name] <= most:
                raise CommandError(f"--{name} must be from 1 to {most}, not {options[name]}.")
        given = {
            name: options[name]
            for name in ("slug", "entries", "rounds", "seed", "hands", "results_only", "duplicate")
        }
        plan = Simulation(format=Format(options["format"]), **given)
        tournament = simulate(plan, report=lambda text: self.stderr.write(text, style_func=str))
        standings = standings_of(tournament)
        columns = standings.headline
        self.stdout.write("\t".join(["rank", "entry", *(column.replace("_", " ") for column in columns)]))
        for row in standings.rows:
            points = (points_text(row.total(column) or 0) for column in columns)
            self.stdout.write("\t".join([str(row.rank or ""), row.entry.public_name, *points]))

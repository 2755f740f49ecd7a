import json
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.engine.match import opening_score, score_hand
from games.engine.rules import PRESETS, make_rules
from games.engine.seats import parse_order


class Command(BaseCommand):
    help = (
        "Scores a match from its finishing orders, and prints the levels after each hand as a line of JSON."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--rules", choices=list(PRESETS), default="suqian", help="the preset")
        parser.add_argument(
            "orders",
            nargs="+",
            metavar="ORDER",
            help="the seats as they finished: 0123, or 02 for a double down",
        )

    def handle(self, *args: Any, orders: list[str], **options: Any) -> None:
        rules = make_rules(options["rules"])
        score = opening_score(rules)
        for number, order in enumerate(orders, start=1):
            try:
                score = score_hand(score, parse_order(order), rules)
            except ValueError as error:
                raise CommandError(f"hand {number} ({order}): {error}") from None
            self.stdout.write(json.dumps({"levels": score.levels, "winner": score.winner}))

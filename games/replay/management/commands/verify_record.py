from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils import translation

from games.replay.files import BadFile, read_whole
from games.replay.proof import Proof, check_record, clean_receipt

_WINNERS = {0: "East-West won", 1: "North-South won", None: "no winner"}


class Command(BaseCommand):
    help = "Checks a match's record, with no database: its hashes, its deals, every move and the result."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a record from export_match or from a replay's page")
        parser.add_argument("--receipt", metavar="HASH", help="the hash shown at the end of the match")

    def handle(self, *args: Any, file: Path, receipt: str | None, **options: Any) -> None:
        with translation.override("en"):
            try:
                receipt = "" if receipt is None else clean_receipt(receipt)
            except ValueError as error:
                raise CommandError(f"--receipt: {error}") from None
            try:
                with file.open("rb") as source:
                    proof = check_record(read_whole(source), receipt)
            except OSError as error:
                raise CommandError(f"cannot read {file}: {error.strerror}") from None
            except BadFile as fault:
                raise CommandError(f"{file}: {fault}") from None
        self.stdout.write(_report(proof))


def _report(proof: Proof) -> str:
    result, later = proof.result, proof.events_after_receipt
    score = "{}:{} points".format(*proof.points) if proof.points else ":".join(result.levels)
    lines = [
        f"The record is sound. Deals: {proof.deals}, moves: {proof.moves}, rulings: {proof.rulings}.",
        f"Result: {score}, {_WINNERS.get(result.winner)} ({result.cause}).",
        f"Receipt: {proof.receipt}",
    ]
    if proof.last_hash != proof.receipt:
        lines.append(f"Last hash, after later rulings: {proof.last_hash}")
    if later is None:
        lines.append("Compare the receipt with a player's: without that, a made-up match could pass too.")
    elif later:
        lines.append(f"The receipt matches, but does not vouch for the events added after it: {later}.")
    else:
        lines.append("The receipt matches.")
    return "\n".join(lines)

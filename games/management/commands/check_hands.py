import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.engine.transcripts import TranscriptError, judge, read_transcripts

_UNUSABLE = 2  # 1 means that a hand was refused


class Command(BaseCommand):
    help = "Judges the hands in a file of transcripts, and prints a verdict for each as a line of JSON."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="JSON Lines, one hand a line")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        hands = refused = 0
        try:
            with file.open("rb") as source:
                for transcript in read_transcripts(source):
                    verdict = judge(transcript)
                    self.stdout.write(json.dumps(verdict.as_dict()))
                    hands += 1
                    refused += verdict.error is not None
        except OSError as error:
            raise CommandError(f"cannot check {file}: {error.strerror}", returncode=_UNUSABLE) from None
        except TranscriptError as error:
            raise CommandError(f"{file}, {error}", returncode=_UNUSABLE) from None
        if not hands:
            raise CommandError(f"{file} has no hands in it", returncode=_UNUSABLE)
        if refused:
            raise CommandError(f"{refused} of {hands} hands refused")

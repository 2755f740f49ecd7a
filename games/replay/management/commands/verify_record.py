from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils import translation

from games.replay.files import BadFile, read_whole
from games.replay.proof import Proof, check_record, clean_receipt
from games.replay.site_keys import Status, folder_copy, keys_in_folder
from games.replay.trust import Keys, Signer, clean_fingerprint, fingerprint_of, read_key_list, signer_of

_WINNERS = {0: "East-West won", 1: "North-South won", None: "no winner"}
_SIGNERS = {
    "this_site": "Signed by this site (key {}).",
    "earlier_key": "Signed by this site, with an earlier key ({}).",
    "named_key": "Signed by the key that you gave ({}).",
    "unknown_key": "Signed by an unknown key ({}). Give --key the one that the site publishes.",
    "revoked_key": "Signed by a key that this site has revoked ({}).",
    "unsigned": "This record is not signed.",
}


class Command(BaseCommand):
    help = "Checks a match's record, with no database: its signature, hashes, deals, moves and result."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a record from export_match or from a replay's page")
        parser.add_argument("--receipt", metavar="HASH", help="the hash shown at the end of the match")
        parser.add_argument(
            "--key",
            action="append",
            help="fail unless signed by this: a fingerprint, a public key, or a site's saved list of keys",
        )
        parser.add_argument("--signed", action="store_true", help="fail unless signed by this installation")

    def handle(
        self, *args: Any, file: Path, receipt: str | None, key: list[str] | None, signed: bool, **options: Any
    ) -> None:
        with translation.override("en"):
            try:
                receipt = "" if receipt is None else clean_receipt(receipt)
            except ValueError as error:
                raise CommandError(f"--receipt: {error}") from None
            own = self._own_keys()
            named = [fingerprint for given in key or () for fingerprint in _fingerprints_in(given)]
            if signed:
                named += _unrevoked(own)
            try:
                with file.open("rb") as source:
                    proof = check_record(read_whole(source), receipt)
                signer = signer_of(proof.key, own, named if key or signed else None)
            except OSError as error:
                raise CommandError(f"cannot read {file}: {error.strerror}") from None
            except BadFile as fault:
                raise CommandError(f"{file}: {fault}") from None
        self.stdout.write(_report(proof, signer))

    def _own_keys(self) -> Keys:
        try:
            return keys_in_folder()
        except (OSError, BadFile) as error:
            self.stderr.write(f"This site's keys are unknown, as {folder_copy()} cannot be read: {error}")
            return {}


def _fingerprints_in(given: str) -> list[str]:
    try:
        return [clean_fingerprint(given)]
    except ValueError as error:
        expected = str(error)
    try:
        with Path(given).open("rb") as source:
            return _unrevoked(read_key_list(read_whole(source)))
    except OSError as error:
        raise CommandError(f"--key: cannot read {given} as a file: {error.strerror}. {expected}") from None
    except BadFile as fault:
        raise CommandError(f"--key: {given}: {fault}") from None


def _unrevoked(keys: Keys) -> list[str]:
    return [fingerprint_of(key) for key, status in keys.items() if status != Status.REVOKED]


def _report(proof: Proof, signer: Signer) -> str:
    result, later = proof.result, proof.events_after_receipt
    score = "{}:{} points".format(*proof.points) if proof.points else ":".join(result.levels)
    lines = [
        f"The record is sound. Deals: {proof.deals}, moves: {proof.moves}, rulings: {proof.rulings}.",
        f"Result: {score}, {_WINNERS.get(result.winner)} ({result.cause}).",
        f"Receipt: {proof.receipt}",
    ]
    if proof.last_hash != proof.receipt:
        lines.append(f"Last hash, after later rulings: {proof.last_hash}")
    lines.append(_SIGNERS[signer.kind].format(signer.fingerprint))
    if signer.is_trusted:
        lines.append("East-West: {0}, {2}. North-South: {1}, {3}.".format(*proof.names))
    else:
        lines.append("Warning: anyone could have made this record, added a ruling or swapped the names.")
    if later is None:
        lines.append("Compare the receipt with a player's: without that, a made-up match could pass too.")
    elif later:
        lines.append(f"The receipt matches, but does not vouch for the events added after it: {later}.")
    else:
        lines.append("The receipt matches.")
    return "\n".join(lines)

"""What a correction in a knockout would undo."""

from dataclasses import replace

from tournaments.formats.results import Result
from tournaments.models import Pairing
from tournaments.selectors.pairings import with_people
from tournaments.selectors.results import TournamentResults


def voided_by(pairing: Pairing, result: Result | None = None, *, decider: int | None = None) -> list[Pairing]:
    """The later pairings, played or only drawn, that fall if this one gets that result or that decider."""
    if not pairing.node:
        return []
    ledger = TournamentResults(pairing.round.tournament)
    part = ledger.part(pairing.round.stage_id)
    before = part.nodes.get(pairing.node)
    if before is None or not ledger.is_decided(before):
        return []
    after = ledger.with_result(before, pairing.slot, result) if result else before
    after = replace(after, decider=before.decider if decider is None else decider)
    knockout = ledger.knockout(part)
    nodes = {match.node.id for match in knockout.voided_by(pairing.node, ledger.winner(after))}
    if not ledger.is_decided(after):
        # Until the tie is decided, nothing that hangs on it can stand.
        nodes |= {m.node.id for side in before.sides for m in knockout.voided_by(pairing.node, side[0])}
    later = Pairing.objects.filter(round__stage=part.stage, node__in=nodes, is_void=False)
    return with_people(later.select_related("round__stage", "result", "match"))


def stamp_of(voids: list[Pairing]) -> str:
    """For a form that asks to confirm: it holds only for the matches that were shown, as they stood then."""
    return " ".join(f"{pairing.pk}.{pairing.result_id}" for pairing in voids)

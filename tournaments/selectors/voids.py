"""What a correction in a knockout would undo."""

from dataclasses import replace

from django.db.models import Q

from tournaments.formats.plan import Draw
from tournaments.formats.results import Result
from tournaments.models import Pairing
from tournaments.selectors.pairings import involving, with_people
from tournaments.selectors.results import competition_of, with_result


def voided_by(pairing: Pairing, result: Result | None = None, *, decider: int | None = None) -> list[Pairing]:
    """The later pairings, played or only drawn, that fall if this one gets that result or that decider."""
    if not pairing.node:
        return []
    competition = competition_of(pairing.round.tournament)
    stage = competition.stage(pairing.stage_number)
    before = stage.nodes.get(pairing.node_key)
    if before is None or not competition.is_decided(stage, before):
        return []
    after = before
    if result:
        after = with_result(stage.scheme, before, pairing.slot, result, rooms=competition.meetings.has_rooms)
    after = replace(after, decider=before.decider if decider is None else decider)
    knockout = competition.knockout(stage, pairing.node_key[0])
    old_winner, new_winner = competition.winner(stage, before), competition.winner(stage, after)
    nodes = {match.node.id for match in knockout.voided_by(pairing.node, new_winner)}
    if not competition.is_decided(stage, after):
        # Until the tie is decided, nothing that hangs on it can stand.
        nodes |= {m.node.id for side in before.sides for m in knockout.voided_by(pairing.node, side[0])}
    falls = Q(node__in=nodes)
    if stage.plan.draw == Draw.LOT and old_winner != new_winner:
        # Neither a bye nor a round that has yet to start is in the bracket.
        either = involving(before.sides[0][0]) | involving(before.sides[1][0])
        falls |= either & Q(round__number__gt=before.round) & (Q(node="") | Q(round__started_at=None))
    later = Pairing.objects.filter(
        falls,
        round__tournament=pairing.round.tournament_id,
        stage_number=stage.number,
        group=pairing.group,
        is_void=False,
    )
    return with_people(later.select_related("round", "result", "match"))


def stamp_of(voids: list[Pairing]) -> str:
    """For a form that asks to confirm: it holds only for the matches that were shown, as they stood then."""
    return " ".join(f"{pairing.pk}.{pairing.result_id}" for pairing in voids)

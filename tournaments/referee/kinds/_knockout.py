"""What a ruling does to the later matches of a knockout."""

from collections.abc import Callable
from contextlib import suppress

from games import clock, store
from games.flow.events import ResultRevised
from games.flow.pending import PendingEvents, TableRefusal
from tournaments.online.results import result_of
from tournaments.referee.kinds.context import RulingContext
from tournaments.services import results


def void_later_matches(context: RulingContext, change: Callable[[PendingEvents], None]) -> None:
    """In a knockout, dry-runs the change to learn who would go through."""
    pairing = context.pairing
    if context.state is None or not (pairing.node and pairing.result_id):
        return
    pending = PendingEvents(context.state, clock.now(), store.new_secret)
    # The real change raises the same refusal, with a message for the user.
    with suppress(TableRefusal):
        change(pending)
        is_revised = any(isinstance(record.event, ResultRevised) for record in pending.records)
        if is_revised and (result := result_of(pending.state, context.pairing.settings.scheme)):
            results.void_later_matches(pairing, result, by=context.by)

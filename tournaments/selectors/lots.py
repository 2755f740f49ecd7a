"""A round's lot as the hall sees it drawn: one pick after another."""

from dataclasses import dataclass
from itertools import zip_longest

from django.utils.translation import gettext as _

from tournaments.formats.plan import Draw
from tournaments.models import Entry, Round, Tournament
from tournaments.selectors.entries import entries_of
from tournaments.selectors.pairings import pairings_of
from tournaments.wording.labels import group_name
from tournaments.wording.plans import stage_name


@dataclass(frozen=True, slots=True)
class Pick:
    """An entry's group, or the sides at a table. `place` is the group, the table or "Bye", in words."""

    place: str
    label: str
    sides: list[list[Entry]]
    is_group: bool = False


def lot_in_progress(tournament: Tournament) -> Round | None:
    return tournament.rounds.filter(status=Round.Status.DRAFT).exclude(revealed=None).first()


def picks_of(round: Round) -> list[Pick]:
    """All of them, revealed or not: the groups that were dealt by lot, then the tables that were drawn."""
    tournament = round.tournament
    entries, pairings = entries_of(tournament), pairings_of(round)
    lineups = dict(tournament.stages.values_list("number", "lineup"))
    groups, tables, byes = [], [], []
    for phase in round.stage_phases:
        stage, lineup = tournament.stage_plans[phase.stage - 1], lineups[phase.stage]
        is_first = phase.nth == 1 and phase.group in (None, 1)
        label = stage_name(stage) if len(round.phases) > 1 else ""
        if is_first and stage.deals_by_lot:
            groups += [
                Pick(group_name(number), label, [[entries[pk]]], is_group=True)
                for pot in zip_longest(*lineup)
                for number, pk in enumerate(pot, 1)
                if pk
            ]
        if not stage.pairs_by_lot(is_first=is_first):
            continue
        own = [each for each in pairings if each.stage_number == stage.number and not each.slot]
        tables += [each for each in own if each.table]
        byes += [Pick(_("Bye"), each.label, [each.sides[0]]) for each in own if each.is_bye]
        if stage.draw == Draw.BRACKET:
            # A bye in a bracket has no pairing.
            seated = {entry for each in own for side in each.side_ids for entry in side}
            playing = (pk for group in lineup[: 1 if stage.in_turn else None] for pk in group)
            byes += [Pick(_("Bye"), label, [[entries[pk]]]) for pk in playing if pk not in seated]
    seatings = [
        Pick(_("Table %(table)s") % {"table": each.table}, each.label, list(each.sides))
        for each in sorted(tables, key=lambda pairing: pairing.table or 0)
    ]
    return groups + seatings + byes

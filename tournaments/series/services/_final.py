"""A final that takes its entries and their starting points from the table."""

from collections.abc import Sequence
from decimal import Decimal

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.actors import Actor
from core.errors import Refused
from tournaments.formats.series import as_points, hundredths
from tournaments.models import Entry, Tournament
from tournaments.selectors.entries import with_members
from tournaments.series.models import Series
from tournaments.series.selectors import Row, SeriesTable
from tournaments.series.services._series import locked
from tournaments.services.entries import NewEntry, add_entries, update_entry
from tournaments.services.templates import copy_tournament
from tournaments.services.tournaments import create_tournament


@transaction.atomic
def start_final(
    series: Series,
    *,
    by: Actor,
    tournament: Tournament | None = None,
    rows: Sequence[str] | None = None,
    carry: Decimal | None = None,
    partners: str = "balanced",
) -> Tournament:
    """Enters the qualifiers, or the `rows` with these ids, each with the share `carry` of its points.

    Without a `tournament` it is the series' final, or else a new copy of the latest leg. Entries that are
    there already only have their points brought up to date, so this can be repeated after a correction.
    Once they have brought points, `carry` must be given again.
    """
    series = locked(series, by)
    table = SeriesTable(series, public=False, masked=False)
    chosen = table.qualifiers if rows is None else table.with_ids(rows)
    if rows is not None and len(chosen) != len(set(rows)):
        raise Refused("unknown_row", _("The table has no such row."))
    if not chosen:
        raise Refused("nobody_qualified", _("Nobody has qualified or been chosen."))
    final = tournament or (series.final if series.final and not series.final.is_cancelled else None)
    final = Tournament.objects.get(pk=final.pk) if final else _new_final(series, by)
    if final.club_id != series.club_id or series.legs.filter(tournament=final).exists():
        raise Refused("is_a_leg", _("The final cannot also count towards the table."))
    by_levels = series.points_from == Series.PointsFrom.LEVEL_POINTS
    column = "carried_level_points" if by_levels else "carried_match_points"
    entries = with_members(final.entries.exclude(status=Entry.Status.WITHDRAWN))
    if carry is None and any(getattr(entry, column) for entry in entries):
        raise Refused(
            "carry_needed", _("The final has starting points. Give “carry” again, or 0 to take them away.")
        )
    share = carry or Decimal(0)
    entered = {player.user_id: entry for entry in entries for player in entry.members}
    present: dict[Entry, list[Row]] = {}
    absent = []
    for row in chosen:
        homes = {entered.get(person.pk) for person in row.people}
        if len(homes) == 1 and (entry := homes.pop()):
            present.setdefault(entry, []).append(row)
        else:
            absent.append(row)

    def brought(together: Sequence[Row]) -> dict[str, Decimal]:
        return {column: as_points(hundredths(share * sum(row.points for row in together)))}

    for entry, together in present.items():
        if getattr(entry, column) != brought(together)[column]:
            update_entry(entry, by=by, **brought(together))
    new = [
        NewEntry(
            [person for row in together for person in row.people],
            together[0].team,
            together[0].workplace,
            **brought(together),
        )
        for together in _grouped(series, final, absent, partners)
    ]
    if new:
        add_entries(final, new, by=by)
    series.final = final
    series.save(update_fields=["final"])
    return final


def _new_final(series: Series, by: Actor) -> Tournament:
    name = (_("%(series)s: the final") % {"series": series.name[:85]})[:100]
    latest = Tournament.objects.filter(legs__series=series, is_cancelled=False).first()
    if latest is None:
        is_teams = series.ranks == Series.Ranks.TEAMS
        return create_tournament(series.club, by=by, name=name, format="team" if is_teams else "swiss")
    final = copy_tournament(latest, by=by, name=name, signup_open=False, capacity=None)
    # A copy joins the series of its source.
    final.legs.all().delete()
    return final


def _grouped(series: Series, final: Tournament, rows: list[Row], partners: str) -> list[list[Row]]:
    """Players who were ranked alone need partners: the best with the last, or the first with the second."""
    if series.ranks != Series.Ranks.PLAYERS or final.players_per_entry != 2:
        return [[row] for row in rows]
    if len(rows) % 2:
        raise Refused(
            "odd_number",
            _("%(count)s players cannot be paired. Choose one more or one fewer.") % {"count": len(rows)},
        )
    if partners == "in_order":
        return [rows[start : start + 2] for start in range(0, len(rows), 2)]
    return [[rows[index], rows[-1 - index]] for index in range(len(rows) // 2)]

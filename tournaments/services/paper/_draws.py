"""Making a round, or a stage's groups, from what was typed. A text with a mistake changes nothing."""

import re
from collections.abc import Mapping
from string import ascii_lowercase

from django.utils.translation import gettext as _

from accounts.actors import Actor
from core.errors import Refused
from tournaments.formats.draws import ReasonCode
from tournaments.formats.errors import CompetitionError
from tournaments.formats.systems import SYSTEMS
from tournaments.formats.systems.base import Given
from tournaments.models import Entry, Round, Tournament
from tournaments.selectors.entries import entries_of
from tournaments.selectors.pairings import pairings_of
from tournaments.selectors.stages import Dealing, dealing_of
from tournaments.services import draws, stages
from tournaments.services._drawing import prepare_round
from tournaments.services.changes import require_organiser
from tournaments.services.paper._lines import Line, LineError, Misread, Mistake, lines_of
from tournaments.services.paper._tables import Listed, read_tables
from tournaments.services.paper._words import Directory
from tournaments.wording.labels import group_name

# Each one found costs another trial of the draw.
_MOST_MISFITS = 10
_GROUP = re.compile(r"(?:第|group)?\s*([a-z]|\d{1,4})\s*(?:[组組]\s*:?|:)|([a-z])\t")


def draw_as_written(
    tournament: Tournament,
    text: str,
    *,
    by: Actor,
    replacing: Round | None = None,
    revision: int | None = None,
    new_lots: bool = False,
    allow_repeats: bool = False,
) -> Round:
    """The next round's draft, or a new draw of the round that it is `replacing`. Raises `Misread`.

    Entries that the text leaves out are drawn as usual.
    """
    require_organiser(tournament, by)
    lines = lines_of(text)
    per_side = SYSTEMS[tournament.stage_plans[0].system].entries_a_table // 2
    tables, mistakes = read_tables(lines, Directory(entries_of(tournament).values()), per_side)
    if not tables and not mistakes:
        raise Refused("empty", _("Type or paste at least one table."))
    if mistakes:
        raise Misread(mistakes + _misfits(tournament, tables))
    given = list(tables)
    try:
        if replacing is None:
            return draws.draw_round(tournament, by=by, given=given, allow_repeats=allow_repeats)
        return draws.redraw_round(
            replacing, by=by, revision=revision, new_lots=new_lots, given=given, allow_repeats=allow_repeats
        )
    except Refused as refusal:
        if (table := _table_at_fault(refusal, tables)) is None:
            raise
        mistake = Mistake(tables.pop(table), str(refusal))
        if refusal.code in draws.REPEATS:
            raise Refused(refusal.code, str(mistake)) from refusal
        raise Misread([mistake, *_misfits(tournament, tables)]) from refusal


def written_draw(round: Round) -> str:
    """The tables of a draw that came from paper, as they would be typed."""
    lines, width = [], round.tournament.tables_per_meeting
    for pairing in pairings_of(round):
        if not pairing.slot and any(reason["code"] == ReasonCode.ON_PAPER for reason in pairing.reasons):
            numbers = " ".join(str(entry.number) for side in pairing.sides for entry in side)
            lines.append(f"{(pairing.table - 1) // width + 1 if pairing.table else _('Bye')}: {numbers}")
    return "\n".join(lines)


def deal_as_written(tournament: Tournament, number: int, text: str, *, by: Actor) -> None:
    """Sets a stage's groups from lines such as "A: 1 5 9". Raises `Misread`."""
    require_organiser(tournament, by)
    dealing, entries = dealing_of(tournament, number), entries_of(tournament)
    directory, eligible = Directory(entries.values()), {entry.pk for entry in dealing.entries}
    groups: list[list[Entry]] = [[] for _group in dealing.groups]
    seen, mistakes, lines = Listed(directory), [], lines_of(text)
    is_labelled = any(_GROUP.match(line.plain) for line in lines)
    for index, line in enumerate(lines):
        try:
            label = _GROUP.match(line.plain)
            if is_labelled and not label:
                raise LineError(_("Start the line with its group, like this: “A: 1 5 9”."))
            group = _group_index(label[1] or label[2]) if label else index
            if not 0 <= group < len(groups):
                raise LineError(_("This stage has %(count)s groups.") % {"count": len(groups)})
            ids = directory.entries(directory.words(line.plain[label.end() if label else 0 :]))
            seen.add(ids, line)
            if stranger := next((pk for pk in ids if pk not in eligible), None):
                message = _("%(entry)s does not play in this stage.")
                raise LineError(message % {"entry": directory.label(stranger)})
            groups[group] += [entries[pk] for pk in ids]
            if (most := dealing.stage.group_size) and len(groups[group]) > most:
                raise LineError(_("A group of this stage has at most %(count)s entries.") % {"count": most})
        except LineError as error:
            mistakes.append(Mistake(line, str(error)))
    if mistakes:
        raise Misread(mistakes)
    stages.set_groups(tournament, number, groups, by=by)


def written_groups(dealing: Dealing) -> str:
    """A line for each group, as it would be typed."""
    return "\n".join(
        f"{group_name(number)}: {' '.join(str(entry.number) for entry in group)}"
        for number, group in enumerate(dealing.groups, 1)
    )


def _group_index(label: str) -> int:
    return int(label) - 1 if label.isdecimal() else ascii_lowercase.index(label)


def _misfits(tournament: Tournament, tables: Mapping[Given, Line]) -> list[Mistake]:
    """The lines that read well, but that the round has no place for."""
    left, mistakes = dict(tables), list[Mistake]()
    while left and len(mistakes) < _MOST_MISFITS:
        try:
            prepare_round(tournament, tournament.seed, list(left), allow_repeats=True)
            break
        except Refused as refusal:
            if (table := _table_at_fault(refusal, left)) is None:
                break
            mistakes.append(Mistake(left.pop(table), str(refusal)))
    return mistakes


def _table_at_fault(refusal: Refused, tables: Mapping[Given, Line]) -> Given | None:
    if not isinstance(error := refusal.__cause__, CompetitionError):
        return None
    return next((table for table in tables if error.values.get("seated") in table.entries), None)

"""Seeds from ratings."""

import hashlib
from dataclasses import dataclass
from statistics import mean, median

from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused
from tournaments.ladder._ratings import STARTING_RATING
from tournaments.ladder.selectors import ladder_of
from tournaments.ladder.types import Ladder, LadderRow
from tournaments.models import Entry, Player, Tournament
from tournaments.selectors.entries import SEED_ORDER, with_members
from tournaments.services.changes import locked_tournament, require_organiser, stale
from tournaments.services.entries import set_seeds


@dataclass(frozen=True, slots=True)
class SeededEntry:
    """`players` are those who count, without a team's reserves, each with their ladder row or None."""

    entry: Entry
    rating: int
    players: list[tuple[Player, LadderRow | None]]

    @property
    def is_rated(self) -> bool:
        return any(ladder_row for _player, ladder_row in self.players)


@dataclass(frozen=True, slots=True)
class Seeding:
    """`rows` are the strongest first. A player with no rating counts as `middle`."""

    rows: list[SeededEntry]
    middle: int

    @property
    def has_ratings(self) -> bool:
        return any(row.is_rated for row in self.rows)

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(repr([row.entry.pk for row in self.rows]).encode()).hexdigest()


def propose_seeds(tournament: Tournament, ladder: Ladder) -> Seeding:
    """Entries by the mean of their players' ratings. Equal ones keep the order that they have."""
    rows_by_person: dict[int | None, LadderRow] = {row.person.pk: row for row in ladder.rows}
    entries = with_members(tournament.entries.filter(status=Entry.Status.ACTIVE).order_by(*SEED_ORDER))
    lineups = [
        [
            (player, rows_by_person.get(player.user_id))
            for player in entry.members[: tournament.players_per_entry]
        ]
        for entry in entries
    ]
    known = [[ladder_row.rating for _player, ladder_row in lineup if ladder_row] for lineup in lineups]
    middle = round(median([mean(ratings) for ratings in known if ratings] or [STARTING_RATING]))
    rows = [
        SeededEntry(
            entry,
            round(mean(ladder_row.rating if ladder_row else middle for _player, ladder_row in lineup)),
            lineup,
        )
        for entry, lineup in zip(entries, lineups, strict=True)
    ]
    return Seeding(sorted(rows, key=lambda row: -row.rating), middle)


def seed_by_rating(tournament: Tournament, season: str | None, *, fingerprint: str, by: User) -> None:
    """Sets the seeds that were previewed, whose `fingerprint` this is, and no others."""
    ladder = ladder_of(tournament.club, by, season)
    with locked_tournament(tournament.pk) as tournament:
        require_organiser(tournament, by)
        if tournament.status != Tournament.Status.UPCOMING:
            raise Refused("started", _("Play has begun, so ratings can no longer set the seeds."))
        seeding = propose_seeds(tournament, ladder)
        if not seeding.has_ratings:
            raise Refused("no_ratings", _("Nobody in this tournament has a rating yet."))
        if seeding.fingerprint != fingerprint:
            raise stale()
        set_seeds(tournament, [row.entry for row in seeding.rows], by=by)

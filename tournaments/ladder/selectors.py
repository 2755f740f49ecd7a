"""A club's ladder and its players' records, as one visitor may see them.

Members of the club get ratings from all its tournaments, and everyone else from the public ones alone.
`season` is a key from `Ladder.seasons`, or None for all time. Any other raises `Refused("unknown_season")`.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from uuid import UUID

from accounts.actors import Visitor
from accounts.models import Club, User
from accounts.people import with_id
from core.caching import VersionedCache
from tournaments.formats.results import partner_place
from tournaments.ladder._ratings import STARTING_RATING, RatingUpdate, ratings_after
from tournaments.ladder._scope import Scope, scope_of
from tournaments.ladder.types import (
    HandStats,
    Ladder,
    LadderRow,
    PlayedMatch,
    PlayerRecord,
    Verdict,
    WinLossRecord,
)
from tournaments.models import Entry, Player, Tournament

_ladders: VersionedCache[str, Ladder] = VersionedCache(maxsize=8)


def ladder_version(club: Club, visitor: Visitor, season: str | None = None) -> str:
    """Changes whenever the ladder or any record does. It rates nothing, so it suits an ETag."""
    return scope_of(club, visitor, season).version


def ladder_of(club: Club, visitor: Visitor, season: str | None = None) -> Ladder:
    scope = scope_of(club, visitor, season)
    return _ladder(scope, scope.steps())


def record_of(
    club: Club, public_id: UUID, visitor: Visitor, season: str | None = None
) -> PlayerRecord | None:
    """None unless the person has entered a tournament that counts for this visitor."""
    scope = scope_of(club, visitor, season)
    places = Player.objects.filter(entry__tournament__in=[each.pk for each in scope.visible])
    entered = places.exclude(entry__status=Entry.Status.WAITING).values("user")
    person = with_id(public_id).filter(pk__in=entered).first()
    if person is None:
        return None
    steps = scope.steps()
    ladder = _ladder(scope, steps)
    rows_by_person = {row.person.pk: row for row in ladder.rows}
    matches = list(_matches(person, scope, steps, rows_by_person))
    return PlayerRecord(
        person, ladder, rows_by_person.get(person.pk), matches, _partners(matches), _hands(person, steps)
    )


def _ladder(scope: Scope, steps: Sequence[RatingUpdate]) -> Ladder:
    """Cached, or each player's page would load and rank the whole club."""
    version = scope.version
    return _ladders.get(version, version, lambda: _ranked(scope, steps))


def _ranked(scope: Scope, steps: Sequence[RatingUpdate]) -> Ladder:
    players = ratings_after(steps)
    people = User.objects.only("public_id", "name", "username", "is_masked", "is_anonymised").in_bulk(players)
    ranks: dict[int, int] = {}
    rows = []
    for place, pk in enumerate(sorted(players, key=lambda pk: (-players[pk].mu, pk)), 1):
        player = players[pk]
        rank = ranks.setdefault(player.rating, place)
        rows.append(LadderRow(people[pk], player.wins, player.draws, player.losses, rank, player.rating))
    is_members_only = any(
        step.matches and source.visibility != Tournament.Visibility.PUBLIC
        for source, step in zip(scope.sources, steps, strict=True)
    )
    return Ladder(rows, scope.season, scope.seasons, is_members_only)


def _matches(
    person: User, scope: Scope, steps: Sequence[RatingUpdate], rows_by_person: Mapping[int, LadderRow]
) -> Iterator[PlayedMatch]:
    before = STARTING_RATING
    for source, step in zip(scope.sources, steps, strict=True):
        if person.pk not in step.players:
            continue
        for match, ratings in zip(step.matches, step.ratings, strict=True):
            if person.pk not in match.people:
                continue
            seat = match.people.index(person.pk)
            side, rating = seat % 2, ratings[seat]
            left, partner, right = (
                rows_by_person[match.people[(seat + turn) % 4]].person for turn in (1, 2, 3)
            )
            verdict: Verdict = "draw" if match.winner is None else "win" if match.winner == side else "loss"
            yield PlayedMatch(
                source,
                match.round,
                partner,
                (left, right),
                (match.score[side], match.score[1 - side]),
                verdict,
                rating,
                rating - before,
            )
            before = rating


def _partners(matches: Sequence[PlayedMatch]) -> list[WinLossRecord]:
    verdicts: dict[User, Counter[Verdict]] = defaultdict(Counter)
    for match in matches:
        verdicts[match.partner][match.verdict] += 1
    tallies = [WinLossRecord(partner, n["win"], n["draw"], n["loss"]) for partner, n in verdicts.items()]
    return sorted(tallies, key=lambda tally: (-tally.matches, -tally.wins))


def _hands(person: User, steps: Sequence[RatingUpdate]) -> HandStats:
    known = firsts = double_downs = 0
    for match in (match for step in steps if person.pk in step.players for match in step.matches):
        # A result does not say which of its hands a substitute played.
        if person.pk not in match.people or (seat := match.people.index(person.pk)) in match.substitutes:
            continue
        for order in match.hands:
            known += 1
            firsts += order[0] == seat
            double_downs += order[0] % 2 == seat % 2 and partner_place(order) == 0
    return HandStats(known, firsts, double_downs)

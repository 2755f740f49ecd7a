"""A public tournament that bots play, for a newcomer to watch or to join for one match."""

from contextlib import suppress
from itertools import count
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.actors import SYSTEM
from accounts.models import Club, User
from core import sql
from core.errors import Refused
from games.models import Match
from games.selectors import LIVE, live_matches_of
from tournaments.models import Pairing, Player, Seat, Tournament
from tournaments.selectors.pairings import with_people
from tournaments.services.changes import locked_tournament, waiting_round
from tournaments.services.draws import draw_round
from tournaments.services.entries import NewEntry, add_entries
from tournaments.services.lineups import substitute
from tournaments.services.people import Bot
from tournaments.services.rounds import start_round
from tournaments.services.schedule import run_due
from tournaments.services.tournaments import create_tournament

_TEAMS = ("青松", "翠竹", "红梅", "幽兰", "金菊", "白杨", "银杏", "碧荷", "丹桂", "紫藤", "海棠", "玉兰")
# With four people and no bot, a table that all have left would pause and hold the round up.
_MAX_PEOPLE = 3


def latest_demo() -> Tournament | None:
    """None on a site that was never served with `--demo`."""
    return Tournament.objects.filter(is_demo=True).order_by("-pk").first()


def ensure_demo() -> Tournament:
    """The demo that is being played. A finished one keeps its results, and `demo-2` follows it."""
    latest = latest_demo()
    if latest and latest.status != Tournament.Status.FINISHED:
        return latest
    with transaction.atomic():
        club = (
            latest.club
            if latest
            else Club.objects.create(slug=_free_slug(Club.objects.all()), name="示范俱乐部")
        )
        Club.objects.select_for_update(no_key=True).get(pk=club.pk)
        newest = latest_demo()
        return newest if newest and newest != latest else _start_demo(club)


def take_demo_seat(user: User) -> Match:
    """Gives the person a bot's seat for the rest of a match, cutting short a break between rounds."""
    if latest_demo() is None:
        raise Refused("no_demo", _("This site has no demonstration."))
    if seated := live_matches_of(user).filter(pairing__round__tournament__is_demo=True).first():
        return seated
    for pairing in sorted(_live_pairings(), key=_seat_preference):
        bots = [player for player in pairing.seating if player and player.bot]
        if pairing.match and len(bots) > 4 - _MAX_PEOPLE:
            # Somebody else may take the same seat first, or the match may end.
            with suppress(Refused), transaction.atomic():
                substitute(bots[0], user, by=SYSTEM)
                if pairing.match.seats.filter(user=user).exists():
                    return pairing.match
                transaction.set_rollback(True)
    raise Refused("demo_full", _("No seat is free just now. Try again in a minute."))


def give_seats_back(match: Match, **kwargs: Any) -> None:
    """Bots take over again after a match, so that the next round does not wait for a visitor who has gone."""
    if match.is_over and _is_in_a_demo(match):
        seats = Seat.objects.filter(pairing__match=match)
        for player in Player.objects.filter(seats__in=seats, bot="", is_replaced=False):
            substitute(player, Bot(), by=SYSTEM)


def _is_in_a_demo(match: Match) -> bool:
    """In plain SQL: an undo ends every table of a round at once, and each asks."""
    found = sql.fetch(
        "SELECT 1 FROM tournaments_pairing JOIN tournaments_round round ON round.id = round_id"
        " JOIN tournaments_tournament event ON event.id = round.tournament_id"
        " WHERE match_id = %s AND is_demo",
        [match.pk],
    )
    return bool(found)


def _start_demo(club: Club) -> Tournament:
    tournament = create_tournament(
        club,
        by=SYSTEM,
        slug=_free_slug(Tournament.objects.all()),
        name="示范赛 Demo",
        is_online=True,
        admits_bots=True,
        round_count=5,
        match_hands=2,
        break_seconds=15,
        public_hands=True,
    )
    with locked_tournament(tournament.pk):
        Tournament.objects.filter(pk=tournament.pk).update(is_demo=True)
    add_entries(tournament, [NewEntry([Bot(), Bot()], name=f"{name}队") for name in _TEAMS], by=SYSTEM)
    start_round(draw_round(tournament, by=SYSTEM), by=SYSTEM)
    tournament.refresh_from_db()
    return tournament


def _free_slug(existing: QuerySet[Club] | QuerySet[Tournament]) -> str:
    taken = set(existing.filter(slug__startswith="demo").values_list("slug", flat=True))
    return next(slug for n in count(1) if (slug := f"demo-{n}" if n > 1 else "demo") not in taken)


def _live_pairings() -> list[Pairing]:
    live = Pairing.objects.filter(round__tournament__is_demo=True, match__status__in=LIVE)
    if not live.exists():
        run_due()
        for round in waiting_round(ensure_demo()):
            with suppress(Refused):
                start_round(round, by=SYSTEM)
    return with_people(live.select_related("match"))


def _seat_preference(pairing: Pairing) -> tuple[int, int]:
    """Tables with the most play left come first, then those with the fewest people."""
    people = sum(bool(player and player.user) for player in pairing.seating)
    return pairing.match.summary["deals_closed"] if pairing.match else 0, people

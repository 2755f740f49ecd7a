"""Who plays for an entry: substitutes, and the order of a team's pairs."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from accounts.actors import Actor
from accounts.models import AuditRecord, User
from core.errors import Refused
from games.flow.events import Ruled
from games.models import Match
from games.players import player_id
from games.remote import entrants
from games.replay.outline import outline_of
from games.services import control
from tournaments.models import Entry, Pairing, Player, Round, Seat, Tournament
from tournaments.selectors.pairings import involving
from tournaments.services._seats import seat_players
from tournaments.services.boards import require_boards_unknown
from tournaments.services.changes import (
    fresh_entry,
    locked_tournament,
    log,
    require_organiser,
    require_referee,
    require_unfinished,
    stale,
    waiting_round,
    write_note,
)
from tournaments.services.entries import check_size
from tournaments.services.people import Person, unsaved_players


def substitute(
    outgoing: Player, incoming: Person, *, by: Actor, reason: str = "", ruling: Ruled | None = None
) -> Player:
    """Replaces a player from now on, in a match in play too. `incoming` may be one of the team's reserves.

    A `ruling` goes into the stream of the online match, if there is one in play.
    """
    in_play = Pairing.objects.filter(
        seats__player=outgoing, round__status=Round.Status.STARTED, result=None, is_void=False
    )
    with locked_tournament(outgoing.entry.tournament_id, tables=in_play) as tournament:
        entry = fresh_entry(tournament, outgoing.entry)
        require_unfinished(tournament)
        pairings = list(in_play)
        require_referee(tournament, by, pairings[0] if pairings else None)
        if not entry.players.filter(pk=outgoing.pk, is_replaced=False).update(is_replaced=True):
            raise stale()
        outgoing = entry.players.get(pk=outgoing.pk)
        if isinstance(incoming, User):
            for pairing in pairings:
                require_boards_unknown(incoming, outgoing, pairing)
        player = _reserve(tournament, entry, incoming) or unsaved_players(tournament, [incoming])[0]
        player.entry, player.position = entry, outgoing.position
        player.save()
        for seat in Seat.objects.filter(player=outgoing, pairing__in=pairings):
            seat.player = player
            seat.save(update_fields=["player"])
            if (match := seat.pairing.match) and not match.is_over:
                _require_unsighted(match, seat.position, player.user)
                newcomer = player.user or entrants.as_player(player.bot, joining=match)
                control.substitute(match, seat.position, newcomer, ruling)
        _reseat_coming_round(tournament, entry)
        note = write_note(tournament, reason)
        log(tournament, "substituted", by, note, entry=entry.pk, outgoing=outgoing.pk, incoming=player.pk)
        return player


def add_to_team(entry: Entry, person: Person, *, by: Actor) -> Player:
    """Puts somebody last in a team's line-up: in an empty seat from the next round, or else in reserve."""
    with locked_tournament(entry.tournament_id) as tournament:
        require_organiser(tournament, by)
        require_unfinished(tournament)
        entry = fresh_entry(tournament, entry)
        check_size(tournament, len(entry.members) + 1)
        [player] = unsaved_players(tournament, [person])
        player.entry, player.position = entry, entry.members[-1].position + 1
        player.save()
        _reseat_coming_round(tournament, entry)
        log(tournament, "player_added", by, entry=entry.pk, incoming=player.pk)
        return player


def set_lineup(entry: Entry, players: Sequence[Player], *, by: Actor) -> Entry:
    """Puts all of an entry's members in a new order, for the rounds that have not started."""
    with locked_tournament(entry.tournament_id) as tournament:
        require_organiser(tournament, by)
        entry = fresh_entry(tournament, entry)
        order = [player.pk for player in players]
        if sorted(order) != sorted(player.pk for player in entry.members):
            raise Refused("bad_lineup", _("A line-up must name each of the entry's players once."))
        for player in entry.members:
            player.position = order.index(player.pk)
        Player.objects.bulk_update(entry.members, ["position"])
        _reseat_coming_round(tournament, entry)
        log(tournament, "lineup_changed", by, entry=entry.pk)
        return fresh_entry(tournament, entry)


def _require_unsighted(match: Match, seat: int, user: User | None) -> None:
    """Nobody joins a hand whose other cards they have seen, as a referee or from another seat."""
    if user is None:
        return
    for hand in outline_of(match).hands.values():
        looks = AuditRecord.objects.filter(
            action=AuditRecord.Action.LIVE_CARDS_SEEN,
            actor=user,
            detail__match=match.key,
            detail__deal=hand.deal,
        )
        if not hand.closed and (hand.seats.get(player_id(user), seat) != seat or looks.exists()):
            message = _("%(name)s has seen other cards of this hand, and can come in only after it.")
            raise Refused("has_seen_cards", message % {"name": user.public_name})


def _reserve(tournament: Tournament, entry: Entry, person: Person) -> Player | None:
    reserves = [player for player in entry.members if player.position >= tournament.players_per_entry]
    playing = Seat.objects.filter(pairing__round__status=Round.Status.STARTED, pairing__result=None)
    return next(
        (p for p in reserves if p.user and p.user == person and not playing.filter(player=p).exists()), None
    )


def _reseat_coming_round(tournament: Tournament, entry: Entry) -> None:
    seat_players(list(Pairing.objects.filter(involving(entry.pk), round__in=waiting_round(tournament))))

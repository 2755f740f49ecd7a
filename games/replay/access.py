"""The one place that decides what a visitor may see of a match's hands."""

from dataclasses import dataclass

from accounts.actors import Visitor
from accounts.models import AuditRecord, User
from games.engine.seats import SEATS
from games.models import Match
from games.players import player_id
from games.replay.outline import HandOutline, Outline, outline_of
from games.replay.policies import ReplayPermissions, Visibility, policy_of


@dataclass(frozen=True)
class Access:
    match: Match
    user: User | None
    permissions: ReplayPermissions
    outline: Outline

    def visibility(self, deal: int) -> Visibility:
        """Writes no audit record. Code that shows cards must call `audited_visibility` instead."""
        hand = self.outline.hands.get(deal)
        if hand is None:
            return Visibility.NOTHING
        if self._is_secret(hand):
            return Visibility.OFFICIAL if self._is_official and self.permissions.live else Visibility.NOTHING
        if self._is_official:
            return Visibility.OFFICIAL
        if self._is_public(deal) or (self.outline.result and self._sees_all_as_player):
            return Visibility.ALL_CARDS
        return (
            min(self.permissions.as_player, Visibility.ALL_CARDS)
            if self.player in hand.seats
            else Visibility.NOTHING
        )

    def audited_visibility(self, deal: int) -> Visibility:
        """Like `visibility`, and writes an audit record if the cards are still secret."""
        visibility = self.visibility(deal)
        if visibility and self._is_secret(self.outline.hands[deal]):
            AuditRecord.objects.create(
                club_id=self.match.club_id,
                action=AuditRecord.Action.LIVE_CARDS_SEEN,
                actor=self.user,
                detail={"match": self.match.key, "deal": deal},
            )
        return visibility

    def seats_shown(self, deal: int) -> list[int]:
        """Those whose cards the visitor may see."""
        visibility = self.visibility(deal)
        if visibility >= Visibility.ALL_CARDS:
            return list(SEATS)
        return [self.outline.hands[deal].seats[self.player]] if visibility and self.player else []

    def seats_to_review(self, deal: int) -> list[int]:
        """No bot gives advice on a hand that somebody may still have to play."""
        seats = self.seats_shown(deal)
        return seats if seats and not self._is_secret(self.outline.hands[deal]) else []

    @property
    def player(self) -> str | None:
        """The id that the visitor sat under, which may be that of a duplicate since merged into them."""
        if self.user is None:
            return None
        own = player_id(self.user)
        former = () if self.outline.has_seated(own) else map(player_id, self.user.merged_accounts)
        return next(filter(self.outline.has_seated, former), own)

    @property
    def may_list_hands(self) -> bool:
        is_public = self.permissions.public or self.permissions.public_delay is not None
        return (
            is_public
            or self._is_official
            or (self._has_sat and self.permissions.as_player > Visibility.NOTHING)
        )

    @property
    def may_have_record(self) -> bool:
        """The record holds every card and secret, so no part of the match may be secret any more."""
        if self.outline.result is None or self.permissions.withheld:
            return False
        return self._is_official or self._sees_all_as_player or self._is_public(0)

    @property
    def real_names(self) -> bool:
        return self.permissions.real_names or self._has_sat

    @property
    def _has_sat(self) -> bool:
        return self.outline.has_seated(self.player)

    @property
    def _is_official(self) -> bool:
        return self.permissions.official and self.user is not None and not self._has_sat

    @property
    def _sees_all_as_player(self) -> bool:
        return self._has_sat and self.permissions.as_player >= Visibility.ALL_CARDS

    def _is_secret(self, hand: HandOutline) -> bool:
        return hand.closed is None or hand.deal in self.permissions.withheld

    def _is_public(self, deal: int) -> bool:
        delay = self.permissions.public_delay
        if self.outline.result:
            return self.permissions.public or delay is not None
        return delay is not None and deal + delay - 1 <= self.outline.hands_closed


def access_to(match: Match, visitor: Visitor) -> Access:
    user = visitor if isinstance(visitor, User) else None
    # In this order, a deal that is made meanwhile cannot be in the outline and missing from `withheld`.
    outline = outline_of(match)
    return Access(match, user, policy_of(match).permissions(match, visitor), outline)

"""The two paths that a table's QR code can hold. Whoever has one may keep that table's score."""

from django.urls import reverse
from django.utils.crypto import salted_hmac

from tournaments.models import Pairing, Tournament


def slip_path(pairing: Pairing) -> str:
    return reverse("scorekeeping:table", args=[pairing.token])


def table_card_path(tournament: Tournament, table: int) -> str:
    """Good for the whole tournament: it leads to whoever has that table in the current round."""
    return reverse("scorekeeping:card", args=[tournament.pk, table, card_signature(tournament.pk, table)])


def card_signature(tournament_id: int, table: int) -> str:
    return salted_hmac("table-card", f"{tournament_id}:{table}", algorithm="sha256").hexdigest()[:20]

from django import forms
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from core.errors import Refused
from tournaments.models import Pairing, Round, Tournament
from tournaments.selectors.pairings import published_pairings


def chosen_round(rounds: list[Round], number: int | None) -> Round | None:
    """The round of that number, or else the last."""
    if number is None:
        return rounds[-1] if rounds else None
    for round in rounds:
        if round.number == number:
            return round
    raise Http404


def table_or_404(tournament: Tournament, pk: int) -> Pairing:
    """A published pairing that has two sides."""
    pairing = get_object_or_404(published_pairings(tournament).exclude(second=None), pk=pk)
    pairing.round.tournament = tournament
    return pairing


def voided_table(tournament: Tournament, pk: int) -> Pairing | None:
    """A page that was open during a knockout correction still shows the matches that it voided."""
    return Pairing.objects.filter(round__tournament=tournament, pk=pk, is_void=True).first()


def whole_number(text: object) -> int:
    try:
        return int(forms.IntegerField(min_value=0, max_value=2**62).clean(text))
    except forms.ValidationError:
        raise Refused("bad_number", _("Enter a whole number.")) from None

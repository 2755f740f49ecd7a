from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from core.errors import Refused
from tournaments.models import Tournament
from tournaments.rosters.singles import pair_singles
from tournaments.rosters.views._shared import organiser_of
from tournaments.selectors.entries import with_members
from tournaments.selectors.identities import WhichMember, answers_in
from tournaments.shortcuts import for_organisers


@for_organisers
def singles(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """The outcome is shown after a redirect, so that reloading the page enters nobody again."""
    key = f"singles.{tournament.pk}"
    context: dict[str, Any] = {"tournament": tournament}
    if request.method != "POST":
        ids, left_over = request.session.pop(key, ([], []))
        entries = with_members(tournament.entries.filter(pk__in=ids))
        context |= {"entries": entries, "left_over": left_over, "text": "\n".join(left_over)}
        return render(request, "rosters/singles.html", context)
    text, are_namesakes = request.POST.get("text", ""), "namesakes" in request.POST
    try:
        entries, left_over = pair_singles(
            tournament,
            text,
            by=organiser_of(request),
            answers=answers_in(request.POST),
            are_namesakes=are_namesakes,
        )
    except Refused as refusal:
        questions = refusal.questions if isinstance(refusal, WhichMember) else []
        context |= {"text": text, "refusal": refusal, "questions": questions, "are_namesakes": are_namesakes}
        return render(request, "rosters/singles.html", context)
    request.session[key] = ([entry.pk for entry in entries], left_over)
    return redirect(request.path)

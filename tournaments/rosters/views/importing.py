"""Importing a list. The browser uploads the list again with each change, so the server never keeps it."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from accounts.views.shortcuts import person_of
from core.errors import Refused
from tournaments.models import Tournament
from tournaments.rosters.choices_form import ChoicesForm
from tournaments.rosters.importing import Plan, import_roster, plan_import
from tournaments.rosters.matching import kind_of
from tournaments.rosters.preview import EntryEditor, ShownRow, entry_at, rows_of
from tournaments.rosters.reading import (
    COLUMNS,
    ENCODINGS,
    MAX_BYTES,
    Choices,
    Kind,
    Reading,
    column_letter,
    read_roster,
)
from tournaments.rosters.views._shared import cleaned
from tournaments.selectors.identities import answers_in, questions_among
from tournaments.shortcuts import for_organisers

_SAMPLE_ROWS = 3
_HEADER_CHOICES = 15
_ROWS_A_PAGE = 300
_NOTES_SHOWN = 50


@for_organisers
def import_list(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.method != "POST":
        context = {"tournament": tournament, "kind": kind_of(tournament), "max_bytes": MAX_BYTES}
        return render(request, "rosters/import.html", context)
    try:
        return _preview_or_import(request, tournament)
    except Refused as refusal:
        context = {"refusal": refusal, "encodings": ENCODINGS if refusal.code == "encoding" else None}
        return render(request, "rosters/refusal.html", context)


def _preview_or_import(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = ChoicesForm(request.POST)
    data = cleaned(form)
    choices = form.choices(kind_of(tournament))
    upload = request.FILES.get("list")
    reading = read_roster(upload.read(MAX_BYTES + 1) if upload else b"", choices)
    options: dict[str, Any] = {"namesake_rows": data["namesake"], "recognise": not data["all_new"]}
    options["answers"] = answers_in(request.POST)
    plan = plan_import(tournament, reading.roster, **options)
    if "confirm" in request.POST and not plan.unsettled:
        plan = import_roster(tournament, reading.roster, by=person_of(request), **options)
        counts = {"added": len(plan.new), "known": len(plan.candidates) - len(plan.new)}
        if counts["known"]:
            messages.success(request, _("Entries added: %(added)d. Already there: %(known)d.") % counts)
        else:
            messages.success(request, _("Entries added: %(added)d.") % counts)
        if plan.singles:
            names = " / ".join(each.name for each in plan.singles)
            messages.info(request, _("Waiting for a partner: %(names)s.") % {"names": names})
        return HttpResponseClientRedirect(reverse("rosters:entries", args=[tournament.slug]))
    rows = rows_of(reading, plan)
    context = {"answers": data, "edits": choices.edits, **_source_context(reading, choices)}
    context |= _plan_context(plan, choices, rows) | _rows_context(rows, data["page"], data["editing"])
    return render(request, "rosters/preview.html", context)


def _source_context(reading: Reading, choices: Choices) -> dict[str, Any]:
    layout = reading.layout
    columns = [
        {
            "index": column,
            "letter": column_letter(column),
            "label": layout.labels.get(column, ""),
            "role": role.key,
            "is_chosen": column in choices.roles,
        }
        for column, role in layout.roles.items()
    ]
    return {
        "reading": reading,
        "columns": columns,
        "roles": {key: column.title for key, column in COLUMNS.items()},
        "encodings": ENCODINGS,
        "sample": [[row.cells.get(c, "") for c in layout.roles] for row in layout.body[:_SAMPLE_ROWS]],
        "header_rows": reading.sheet.rows[:_HEADER_CHOICES],
    }


def _plan_context(plan: Plan, choices: Choices, rows: dict[int, ShownRow]) -> dict[str, Any]:
    alone = sum(len(candidate.listed.players) == 1 for candidate in plan.candidates)
    return {
        "plan": plan,
        "unsettled": len(plan.unsettled),
        "questions": questions_among(plan.identities),
        "problems": [(note, entry_at(rows, note.row, note.part)) for note in plan.problems[:_NOTES_SHOWN]],
        "warnings": plan.warnings[:_NOTES_SHOWN],
        "may_pair_up": choices.kind is Kind.PAIR and (choices.pair_up or alone == len(plan.candidates) > 1),
    }


def _rows_context(rows: dict[int, ShownRow], page: int | None, editing: str) -> dict[str, Any]:
    edited = entry_at(rows, *map(int, editing.split("."))) if editing else None
    if edited:
        page = list(rows).index(edited.listed.row) // _ROWS_A_PAGE + 1
    return {
        "page": Paginator(list(rows.values()), _ROWS_A_PAGE).get_page(page),
        "edited_row": edited and edited.listed.row,
        "editor": edited and EntryEditor(edited),
    }

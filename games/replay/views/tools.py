"""What anyone may do with cards and files of their own. Nothing here reads a match or keeps a file."""

import json
from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.replay import advice, ratelimits
from games.replay.files import BadFile, check_size, read_whole
from games.replay.forms import RecordForm, TranscriptForm
from games.replay.proof import check_record
from games.replay.site_keys import published_keys, site_keys
from games.replay.trust import key_list, signer_of
from games.replay.uploads import chosen_hand, replay_transcript

_FORM_OVERHEAD_BYTES = 4096


# CSRF exempt: the check would parse an upload before its size is known, and these views change nothing.
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def verify(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {"form": RecordForm()}
    if request.method == "POST":
        if ratelimits.is_over_limit(request, "files"):
            return _too_many_files(request, "replay/verify.html", context)
        try:
            form = context["form"] = RecordForm(*_submitted(request))
            if form.is_valid():
                content = read_whole(form.cleaned_data["file"])
                proof = check_record(content, form.cleaned_data["receipt"])
                signer = signer_of(proof.key, site_keys(), form.cleaned_data["key"])
                context |= {"proof": proof, "signer": signer}
        except BadFile as fault:
            context["fault"] = fault
    return render(request, "replay/verify.html", context)


@require_safe
def keys(request: HttpRequest) -> HttpResponse:
    return JsonResponse(key_list(published_keys()), json_dumps_params={"indent": 1})


@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {"form": TranscriptForm()}
    if request.method == "POST":
        if ratelimits.is_over_limit(request, "files"):
            return _too_many_files(request, "replay/upload.html", context)
        try:
            form = context["form"] = TranscriptForm(*_submitted(request))
            if form.is_valid():
                number = form.cleaned_data["hand"] or 1
                transcript, count = chosen_hand(read_whole(form.cleaned_data["file"]), number)
                context |= {"replay": replay_transcript(transcript), "number": number, "count": count}
                return render(request, "replay/uploaded.html", context)
        except BadFile as fault:
            context["fault"] = fault
    return render(request, "replay/upload.html", context)


@csrf_exempt
@require_POST
def plays(request: HttpRequest) -> HttpResponse:
    return _answer(request, lambda question: {"plays": advice.legal_plays_at(question)})


@csrf_exempt
@require_POST
def check(request: HttpRequest) -> HttpResponse:
    return _answer(request, advice.judge_cards)


def _too_many_files(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    fault = BadFile(_("Too many files have been sent. Wait a minute, then try again."))
    return render(request, template, context | {"fault": fault}, status=429)


def _submitted(request: HttpRequest) -> tuple[Any, Any]:
    length = request.headers.get("Content-Length", "")
    if length.isdecimal():
        check_size(int(length) - _FORM_OVERHEAD_BYTES)
    return request.POST, request.FILES


def _answer(request: HttpRequest, answer: Callable[[Any], dict[str, Any]]) -> HttpResponse:
    if ratelimits.is_over_limit(request, "questions"):
        return JsonResponse({"error": "too many questions; wait a minute"}, status=429)
    try:
        return JsonResponse(answer(json.loads(request.body)))
    except (ValueError, RecursionError) as error:
        return JsonResponse({"error": str(error)}, status=400)

"""The pages and downloads of a stored match. Each asks `access` first."""

import json

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from core.errors import Refused
from games.hosts import host_of
from games.models import Match
from games.players import describe_players
from games.replay.access import Access, access_to
from games.replay.hands import transcript_of
from games.replay.policies import Visibility, policy_of
from games.replay.record import as_text, export_record
from games.replay.review import ReviewUnavailable, review_of
from games.replay.selectors import replay_of


@require_safe
@never_cache
def match_page(request: HttpRequest, key: str) -> HttpResponse:
    access = _access(request, key)
    if not access.may_list_hands:
        return _withheld(request, access)
    outline = access.outline
    if outline.result and not access.match.is_over:
        # It ended between the two queries, and the row that was read holds a live match's hash.
        access.match.refresh_from_db()
    people = describe_players(outline.players, real_names=access.real_names)
    context = {
        "names": [people[player]["name"] if player in people else "" for player in outline.players],
        "hands": [(hand, access.visibility(deal)) for deal, hand in outline.hands.items()],
        "result": None if access.permissions.withheld else outline.result,
        "points": outline.points,
        "is_result_given": outline.is_result_given,
        "withheld": access.permissions.withheld,
        "may_have_record": access.may_have_record,
    }
    return render(request, "replay/match.html", context | _host_context(request, access.match, None))


@require_safe
@never_cache
def hand_page(request: HttpRequest, key: str, deal: int) -> HttpResponse:
    access = _access(request, key, deal)
    replay = replay_of(access, deal)
    if replay is None:
        return _withheld(request, access)
    context = {
        "replay": replay,
        "deals": [other for other in access.outline.hands if access.visibility(other)],
        "may_export": access.visibility(deal) >= Visibility.ALL_CARDS and not replay["live"],
        "seats_to_review": access.seats_to_review(deal),
    }
    return render(request, "replay/hand.html", context | _host_context(request, access.match, deal))


@require_safe
@never_cache
def hand_data(request: HttpRequest, key: str, deal: int) -> HttpResponse:
    access = _access(request, key, deal)
    replay = replay_of(access, deal)
    return _withheld(request, access) if replay is None else JsonResponse(replay)


@require_safe
@never_cache
def review(request: HttpRequest, key: str, deal: int, seat: int) -> HttpResponse:
    access = _access(request, key, deal)
    if seat not in access.seats_to_review(deal):
        return _withheld(request, access)
    try:
        return JsonResponse(review_of(access.match, deal, seat))
    except ReviewUnavailable:
        return JsonResponse({"code": "busy"}, status=503, headers={"Retry-After": "2"})


@require_safe
@never_cache
def transcript(request: HttpRequest, key: str, deal: int) -> HttpResponse:
    access = _access(request, key, deal)
    if access.audited_visibility(deal) < Visibility.ALL_CARDS:
        return _withheld(request, access)
    line = json.dumps(transcript_of(access.match, deal))
    return _download(f"{line}\n", f"guandan-{key}-{deal}.jsonl", "application/jsonl")


@require_safe
@never_cache
def record(request: HttpRequest, key: str) -> HttpResponse:
    access = _access(request, key)
    if not access.may_have_record:
        return _withheld(request, access)
    try:
        text = as_text(export_record(access.match))
    except Refused as refusal:
        return render(
            request, "replay/no_record.html", {"refusal": refusal, "match": access.match}, status=409
        )
    return _download(text, f"guandan-{key}.json", "application/json")


def _access(request: HttpRequest, key: str, deal: int | None = None) -> Access:
    access = access_to(get_object_or_404(Match, key=key), request.user)
    if deal is not None and deal not in access.outline.hands and access.may_list_hands:
        raise Http404
    return access


def _host_context(request: HttpRequest, match: Match, deal: int | None) -> dict[str, object]:
    place: dict[str, object] = {"match": match, "deal": deal}
    aside = policy_of(match).aside(match, deal, request.user)
    return place | {
        "page_frame": host_of(match).page_frame(match, request.user),
        "aside": aside and render_to_string(aside.template, place | aside.context, request),
    }


def _withheld(request: HttpRequest, access: Access) -> HttpResponse:
    awaits_others = access.may_list_hands and bool(access.permissions.withheld)
    return render(request, "replay/withheld.html", {"awaits_others": awaits_others}, status=403)


def _download(text: str, filename: str, content_type: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, filename)}
    return HttpResponse(text, content_type=content_type, headers=headers)

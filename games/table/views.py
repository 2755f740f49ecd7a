from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import store
from games.hosts import host_of
from games.replay.access import access_to
from games.selectors import may_open


@require_safe
@never_cache
def table(request: HttpRequest, key: str) -> HttpResponse:
    """Only the frame: cards and names come by the socket, which decides who sees what."""
    match = store.find_row(key)
    if match is None:
        raise Http404
    has_replay = access_to(match, request.user).may_list_hands
    replay_url = reverse("replay:match", args=[key]) if has_replay else ""
    if not may_open(match, request.user):
        if not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        return render(request, "table/not_open.html", {"replay_url": replay_url}, status=403)
    around = host_of(match).page_frame(match, request.user)
    frame = {"title": around.title, "back_url": around.back_url, "host_template": around.template}
    context = {**around.context, **frame, "table_key": key, "table_match": match, "replay_url": replay_url}
    return render(request, around.page, context)

"""The owner's page."""

import functools
import hashlib
import shutil
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.addresses import absolute_url, links_stay_on_this_machine
from accounts.views.shortcuts import refusal_as_message
from config import __version__
from config.owner import backups, hall
from config.server import phones
from core import faults

_LOW_DISK_BYTES = 1024**3

_View = Callable[[HttpRequest], HttpResponseBase]


def _owner_only(view: _View) -> _View:
    @never_cache
    @login_required
    @functools.wraps(view)
    def wrapper(request: HttpRequest) -> HttpResponseBase:
        if not request.user.is_superuser:
            raise PermissionDenied
        return view(request)

    return wrapper


@_owner_only
def home(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        with refusal_as_message(request):
            _act(request)
        return redirect("owner:home")
    free = shutil.disk_usage(settings.DATA_DIR).free
    context = {
        "network": _network(request),
        "damage": faults.DAMAGED if settings.DATABASE_IS_DAMAGED else None,
        "free_bytes": free,
        "is_disk_low": free < _LOW_DISK_BYTES,
        "backups": backups.stored(),
        "backs_up_by_itself": bool(settings.BACKUPS_KEPT),
        "data_dir": settings.DATA_DIR,
        "version": __version__,
    }
    return render(request, "owner/home.html", context)


def _act(request: HttpRequest) -> None:
    if "back_up" in request.POST:
        backups.take()
        messages.success(request, _("The backup is taken. Download it, and keep it on a USB stick."))
    elif "choose" in request.POST:
        hall.choose(request.POST["choose"])
    elif "reprinted" in request.POST:
        hall.forget_earlier_urls()


@_owner_only
def network(request: HttpRequest) -> HttpResponse:
    """Polled. While nothing changes the page is left alone, so that what the reader opened stays open."""
    state = _network(request)
    if request.GET.get("shown") == state["digest"]:
        return HttpResponse(status=204)
    return render(request, "owner/network.html", {"network": state})


def _network(request: HttpRequest) -> dict[str, Any]:
    url = "" if links_stay_on_this_machine(request) else absolute_url(request, "")
    state: dict[str, Any] = {"url": url, "is_open": hall.is_open_to_phones()}
    # Behind a proxy or a name, this process cannot tell how phones come.
    if url in hall.urls():
        state |= {
            "is_in_hall": True,
            "phones": phones.count_at(url),
            "others": [(other, phones.count_at(other)) for other in hall.urls() if other != url],
            "earlier": hall.earlier_urls(),
        }
    return state | {"digest": hashlib.sha256(repr(state).encode()).hexdigest()[:12]}


@_owner_only
def download(request: HttpRequest) -> HttpResponseBase:
    for backup in backups.stored():
        if backup.path.name == request.GET.get("name"):
            with suppress(FileNotFoundError):
                name = f"guandan-{backup.path.name}"
                return FileResponse(backup.path.open("rb"), as_attachment=True, filename=name)
    messages.error(request, _("That backup has made way for a newer one."))
    return redirect("owner:home")

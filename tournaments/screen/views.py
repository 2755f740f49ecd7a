from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe


@require_safe
@never_cache
@login_required
def screen(request: HttpRequest) -> HttpResponse:
    """Only the frame: all that concerns a tournament comes by the socket."""
    context = {"title": _("My screen"), "back_url": reverse("home"), "back_label": _("Home page")}
    return render(request, "screen/screen.html", context)

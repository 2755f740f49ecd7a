"""Where `start` opens the browser. Whoever started the server may set a forgotten password there."""

import time

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts import one_time, setup
from accounts.forms import SignInForm
from accounts.models import Role, User
from config.owner import tokens

_TRUSTED_UNTIL = "owner.trusted_until"


def opening_path() -> str:
    """The first-run page if it is needed, and otherwise the way to the owner's page."""
    if path := setup.first_run_path():
        return f"{path}?next={reverse('owner:home')}"
    return reverse("owner:enter", args=[tokens.AT_THE_COMPUTER.make()])


def trust(request: HttpRequest) -> None:
    request.session[_TRUSTED_UNTIL] = time.time() + tokens.AT_THE_COMPUTER.seconds


@never_cache
def enter(request: HttpRequest, token: str) -> HttpResponse:
    # A hall can read the address on a projector, so it counts only on this computer.
    is_here = request.META.get("REMOTE_ADDR") == request.META.get("SERVER_NAME")
    if is_here and tokens.AT_THE_COMPUTER.is_valid(token):
        trust(request)
    return redirect("owner:home" if request.user.is_superuser else "owner:sign_in")


@never_cache
def sign_in(request: HttpRequest) -> HttpResponse:
    is_trusted = request.session.get(_TRUSTED_UNTIL, 0) > time.time()
    officials = _officials() if is_trusted else User.objects.none()
    if person := next((each for each in officials if each.username == request.POST.get("rescue")), None):
        del request.session[_TRUSTED_UNTIL]
        return redirect(one_time.issue_rescue(person.username).path)
    return render(request, "owner/sign_in.html", {"form": SignInForm(request), "officials": officials})


@never_cache
def signed_in(request: HttpRequest) -> HttpResponse:
    return redirect("owner:home" if request.user.is_superuser else "home")


def _officials() -> QuerySet[User]:
    roles = Q(is_superuser=True) | Q(memberships__role__in=(Role.ORGANISER, Role.REFEREE))
    people = User.objects.filter(roles, is_active=True).exclude(password__startswith="!")
    return people.distinct().order_by("-is_superuser", "username")

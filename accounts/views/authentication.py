"""Signing in (by link, code or password, or as a guest) and signing out."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render, resolve_url
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts import codes, guests, links, sessions
from accounts.forms import CodeForm, NameForm, SignInForm
from accounts.models import User
from accounts.sockets import close_sockets
from accounts.views.shortcuts import link_page, next_url, posted, refusal_on


@link_page
def personal_link(request: HttpRequest, token: str) -> HttpResponse:
    """A GET changes nothing, because chat apps fetch a link to preview it."""
    link = links.link_for_token(token)
    if request.method == "POST":
        sessions.sign_in_by_link(request, link)
        return redirect(settings.PLAYER_REDIRECT_URL)
    return render(request, "accounts/link.html", {"link": link})


@never_cache
@sensitive_post_parameters()
def by_code(request: HttpRequest) -> HttpResponse:
    form = CodeForm(posted(request))
    if form.is_valid():
        with refusal_on(form, "code"):
            link = codes.link_for_code(
                form.cleaned_data["code"],
                address=request.META.get("REMOTE_ADDR", ""),
                browser=request.META.get("CSRF_COOKIE", ""),
            )
            person, visitor = link.user.merged_into or link.user, request.user
            if (
                isinstance(visitor, User)
                and visitor.is_guest
                and visitor != person
                and "sure" not in form.data
            ):
                hidden = {"code": form.cleaned_data["code"], "next": next_url(request), "sure": "yes"}
                return render(request, "accounts/link.html", {"link": link, "hidden": hidden})
            sessions.sign_in_by_link(request, link)
            messages.success(request, _("You are signed in as %(name)s.") % {"name": person})
            wanted = next_url(request)
            return HttpResponseRedirect(
                resolve_url(settings.PLAYER_REDIRECT_URL) if wanted == "/" else wanted
            )
    return _sign_in_page(request, form, SignInForm(request))


@never_cache
@sensitive_post_parameters()
def by_password(request: HttpRequest) -> HttpResponse:
    form = SignInForm(request, posted(request))
    if form.is_valid():
        sessions.sign_in(request, form.get_user())
        return HttpResponseRedirect(next_url(request))
    return _sign_in_page(request, CodeForm(), form)


def _sign_in_page(request: HttpRequest, code_form: CodeForm, password_form: SignInForm) -> HttpResponse:
    context = {"code_form": code_form, "password_form": password_form, "next": next_url(request)}
    return render(request, "accounts/sign_in.html", context)


@never_cache
def as_guest(request: HttpRequest) -> HttpResponse:
    # A signed-in user with no password could never get back into the account that a new one replaced.
    if request.user.is_authenticated:
        return HttpResponseRedirect(next_url(request))
    form = NameForm(posted(request))
    if form.is_valid():
        with refusal_on(form, "name"):
            guest = guests.create_guest(
                form.cleaned_data["name"], address=request.META.get("REMOTE_ADDR", "")
            )
            sessions.sign_in(request, guest)
            return HttpResponseRedirect(next_url(request))
    return render(request, "accounts/guest.html", {"form": form, "next": next_url(request)})


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    person = request.user
    logout(request)
    if isinstance(person, User):
        close_sockets(person)
    return redirect("/")

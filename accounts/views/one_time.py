"""The pages of one-time links. Only a POST consumes one, because chat apps fetch a link to preview it."""

import time

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from accounts import invitations, one_time, sessions, setup
from accounts.forms import CredentialsForm, FirstRunForm, NewPersonForm
from accounts.models import OneTimeLink, User
from accounts.views.shortcuts import link_page, next_url, posted, refusal_on

RESCUED_UNTIL = "accounts.rescued_until"


@link_page
@sensitive_post_parameters()
def first_run(request: HttpRequest, token: str) -> HttpResponse:
    link = one_time.find(OneTimeLink.Purpose.FIRST_RUN, token)
    if not setup.is_first_run():
        raise one_time.invalid_link_error()
    form = FirstRunForm(posted(request))
    if form.is_valid():
        with refusal_on(form):
            sessions.sign_in(request, setup.create_owner(link, **form.cleaned_data))
            return HttpResponseRedirect(next_url(request))
    return render(request, "accounts/first_run.html", {"form": form})


@link_page
@sensitive_post_parameters()
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    link = one_time.find(OneTimeLink.Purpose.INVITATION, token)
    form: Form
    if not isinstance(request.user, User):
        form = NewPersonForm(posted(request))
    else:
        form = (Form if request.user.has_password else CredentialsForm)(posted(request))
    if form.is_valid():
        with refusal_on(form):
            sessions.sign_in(request, invitations.accept(link, request.user, **form.cleaned_data))
            messages.success(request, _("You have accepted the invitation."))
            return redirect("/")
    context = {
        "form": form,
        "link": link,
        "already_has_role": invitations.already_has_role(link, request.user),
    }
    return render(request, "accounts/invitation.html", context)


@link_page
def rescue(request: HttpRequest, token: str) -> HttpResponse:
    link = one_time.find(OneTimeLink.Purpose.RESCUE, token)
    if request.method != "POST":
        return render(request, "accounts/link.html", {"link": link})
    assert link.user is not None
    one_time.consume(link)
    sessions.sign_in(request, link.user)
    request.session[RESCUED_UNTIL] = time.time() + 60 * one_time.RESCUE_MINUTES
    return redirect("accounts:password")

"""The pages for a person's own account."""

import time

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts import anonymising, avatars, people, sessions
from accounts.forms import ChangeCredentialsForm, CredentialsForm, ProfileForm
from accounts.roles import may_create_club
from accounts.views.one_time import RESCUED_UNTIL
from accounts.views.shortcuts import person_of, posted, refusal_as_message, refusal_on


@never_cache
@login_required
def profile(request: HttpRequest) -> HttpResponse:
    person = person_of(request)
    form = ProfileForm(posted(request), initial={"name": str(person), "is_masked": person.is_masked})
    if form.is_valid():
        people.update_profile(person, **form.cleaned_data)
        messages.success(request, _("Saved."))
        return redirect("accounts:profile")
    context = {
        "form": form,
        "picture": avatars.photo_url(person) if person.avatar else avatars.avatar_url(person),
        "largest_upload": avatars.LARGEST_UPLOAD_MB,
        "memberships": person.memberships.select_related("club").order_by("club__name"),
        "may_create_club": may_create_club(person),
    }
    return render(request, "accounts/profile.html", context)


@never_cache
@login_required
@sensitive_post_parameters()
def password(request: HttpRequest) -> HttpResponse:
    person = person_of(request)
    initial = {"username": person.username if person.has_password else ""}
    form = CredentialsForm(posted(request), initial=initial)
    if person.has_password and request.session.get(RESCUED_UNTIL, 0) < time.time():
        form = ChangeCredentialsForm(posted(request), initial=initial, request=request)
    if form.is_valid():
        with refusal_on(form, "username"):
            people.set_credentials(
                person, username=form.cleaned_data["username"], password=form.cleaned_data["password"]
            )
            # A new password starts a new session, which also clears RESCUED_UNTIL.
            sessions.sign_in(request, person)
            messages.success(request, _("Your password is set. Your other devices have to sign in again."))
            return redirect("accounts:profile")
    return render(request, "accounts/password.html", {"form": form})


@login_required
def anonymise(request: HttpRequest) -> HttpResponse:
    person = person_of(request)
    if request.method == "POST":
        with refusal_as_message(request):
            anonymising.anonymise_self(person)
            logout(request)
            messages.success(request, _("The name and the account are gone. The results remain."))
            return redirect("/")
    return render(request, "accounts/anonymise.html", {"person": person})

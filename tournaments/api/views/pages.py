"""The API's HTML pages: tokens, the reference and the embed."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.html import format_html
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_POST, require_safe

from accounts.addresses import absolute_url
from accounts.models import Club
from accounts.views.shortcuts import organiser_page, person_of, posted
from core.forms import BoundedForm
from tournaments.api.standings import standings_file
from tournaments.api.tokens import issue_token, revoke_token, tokens_of
from tournaments.models import Tournament
from tournaments.shortcuts import for_viewers


class _TokenForm(BoundedForm):
    name = forms.CharField(label=gettext_lazy("What the token is for"), max_length=60)


@organiser_page
def tokens(request: HttpRequest, club: Club) -> HttpResponse:
    form, secret = _TokenForm(posted(request)), ""
    if form.is_valid():
        if _is_sent_again(request):
            message = gettext(
                "The token has been made, and is not shown again. If you lack it, make another."
            )
            messages.info(request, message)
            return redirect("api:tokens", club.slug)
        # Shown in this very reply: a redirect would need the secret stored in the session.
        form, secret = _TokenForm(), issue_token(club, form.cleaned_data["name"], by=person_of(request))
    embeddable = club.tournaments.exclude(visibility=Tournament.Visibility.PRIVATE)
    context = {
        "club": club,
        "form": form,
        "secret": secret,
        "tokens": tokens_of(club),
        "embeds": [(tournament, _embedding_line(request, tournament)) for tournament in embeddable],
        "is_local": not settings.PUBLIC_URL,
    }
    return render(request, "api/tokens.html", context)


@require_POST
@organiser_page
def revoke(request: HttpRequest, club: Club, token_id: int) -> HttpResponse:
    revoke_token(club, token_id, by=person_of(request))
    messages.success(request, gettext("The token no longer works."))
    return redirect("api:tokens", club.slug)


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api/docs.html")


@require_safe
@xframe_options_exempt
def embed(request: HttpRequest, slug: str) -> HttpResponse:
    """An empty frame that its script fills from the public API, so it is the same whoever is signed in."""
    asked = request.GET.get("language")
    with translation.override(asked if asked in dict(settings.LANGUAGES) else translation.get_language()):
        return render(request, "api/embed.html", {"slug": slug})


@require_safe
@never_cache
@for_viewers
def private_standings(request: HttpRequest, tournament: Tournament, extension: str) -> HttpResponse:
    """The files for a signed-in member of the club, since the API itself ignores session cookies."""
    return standings_file(tournament, extension)


def _is_sent_again(request: HttpRequest) -> bool:
    """As by reloading the page. Django masks the CSRF token afresh for each form, so it tells forms apart."""
    form = request.POST.get("csrfmiddlewaretoken", "")[:64]
    earlier = request.session.get("token_forms", [])
    request.session["token_forms"] = [*earlier[-20:], form]
    return bool(form) and form in earlier


def _embedding_line(request: HttpRequest, tournament: Tournament) -> str:
    return format_html(
        '<iframe src="{}" title="{}" width="100%" height="600" style="border:0"></iframe>',
        absolute_url(request, reverse("api:embed", args=[tournament.slug])),
        tournament.name,
    )

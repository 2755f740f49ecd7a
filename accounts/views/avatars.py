from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.files.storage import default_storage
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_POST, require_safe

from accounts import avatars, people
from accounts.forms import ProfileForm
from accounts.generated_avatars import svg_of
from accounts.views.shortcuts import person_of, refusal_as_message

_cache_forever = cache_control(public=True, max_age=365 * 24 * 60 * 60, immutable=True)


@require_safe
@_cache_forever
def uploaded(request: HttpRequest, digest: str) -> HttpResponse:
    try:
        with default_storage.open(f"avatars/{digest}.jpg") as file:
            return HttpResponse(file.read(), content_type="image/jpeg")
    except FileNotFoundError as error:
        raise Http404 from error


@require_safe
@_cache_forever
def generated(request: HttpRequest, colour: int, glyph: int) -> HttpResponse:
    try:
        picture = svg_of(colour, glyph)
    except (IndexError, ValueError, OverflowError) as error:
        raise Http404 from error
    if not chr(glyph).isprintable():
        raise Http404
    return HttpResponse(picture, content_type="image/svg+xml")


# The CSRF check parses the whole upload, so it runs in `_change`, after the size check.
@csrf_exempt
@require_POST
@login_required
def change(request: HttpRequest) -> HttpResponse:
    length = request.headers.get("Content-Length", "")
    if not length.isdecimal() or int(length) > avatars.LARGEST_UPLOAD_MB * 2**20:
        messages.error(
            request, _("A picture may be at most %(size)d MB.") % {"size": avatars.LARGEST_UPLOAD_MB}
        )
        return redirect("accounts:profile")
    return _change(request)


@csrf_protect
def _change(request: HttpRequest) -> HttpResponse:
    if "name" in request.POST:
        _save_profile(request)
    if "remove" in request.POST:
        avatars.remove_avatar(person_of(request))
    elif upload := request.FILES.get("avatar"):
        with refusal_as_message(request):
            avatars.set_avatar(person_of(request), upload)
    else:
        messages.error(request, _("Choose a picture first."))
    return redirect("accounts:profile")


def _save_profile(request: HttpRequest) -> None:
    form = ProfileForm(request.POST)
    if form.is_valid():
        people.update_profile(person_of(request), **form.cleaned_data)
    else:
        messages.error(
            request, _("Your name was not changed: %(reason)s") % {"reason": form.errors["name"][0]}
        )

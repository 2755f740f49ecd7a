from django import template
from django.http import HttpRequest

from accounts import addresses, avatars, generated_avatars
from accounts.models import Role

register = template.Library()

register.filter("avatar_url", avatars.avatar_url)
register.filter("inlined", generated_avatars.inlined)
register.filter("links_stay_on_this_machine", addresses.links_stay_on_this_machine)
register.filter("links_stay_in_the_hall", addresses.links_stay_in_the_hall)


@register.filter
def absolute_url(path: str, request: HttpRequest) -> str:
    return addresses.absolute_url(request, path)


@register.filter
def role_label(value: str | None) -> str:
    return str(Role(value).label) if value else "—"

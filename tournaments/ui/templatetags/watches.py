from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from tournaments.models import Tournament
from tournaments.ui.watches import watch_path

register = template.Library()


@register.simple_tag
def watch(name: str, tournament: Tournament, subject: int | None = None) -> SafeString:
    """As {% live %}, but the page is fetched only when what this watch reads of the subject has changed."""
    return format_html('data-live="{}" data-watched', watch_path(name, tournament, subject))

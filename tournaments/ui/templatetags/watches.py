from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from tournaments.models import Tournament
from tournaments.ui.watches import WATCHES, WatchConsumer

register = template.Library()


@register.simple_tag
def watch(name: str, tournament: Tournament, subject: int | None = None) -> SafeString:
    """As {% live %}, but the page is fetched only when what this watch reads of the subject has changed."""
    assert name in WATCHES, name
    return format_html('data-live="{}" data-watched', WatchConsumer.path_for(name, tournament.pk, subject))

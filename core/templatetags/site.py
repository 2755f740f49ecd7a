import segno
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from core.assets import asset_urls
from core.realtime.live import topic_path
from core.realtime.pacing import pacer

register = template.Library()


@register.simple_tag
def live(*topic: object, crowd: bool = False) -> SafeString:
    """Attributes for an element with an id, which is then kept up to date: {% live "tournament" t.pk %}.

    `crowd` is for a page that a whole hall may have open. The refreshes of such pages are paced.
    With no topic, the element only polls.
    """
    path = topic_path(".".join(map(str, topic))) if topic else ""
    if crowd:
        return format_html('data-live="{}" data-poll="{}"', path and f"{path}?crowd", pacer.poll_seconds)
    return format_html('data-live="{}"', path)


@register.simple_tag
def prefetch(*prefixes: str) -> SafeString:
    """Has the browser fetch, for a later page, the static files whose names start with a prefix."""
    return format_html('<span hidden data-prefetch="{}"></span>', " ".join(asset_urls(prefixes)))


@register.simple_tag
def qr_code(text: str) -> SafeString:
    return mark_safe(
        segno.make(text, error="m", micro=False).svg_inline(omitsize=True, svgclass="qr", light="#fff")
    )

import segno
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from core.realtime.live import LiveConsumer

register = template.Library()


@register.simple_tag
def live(*topic: object) -> SafeString:
    """Attributes for an element with an id, which is then kept up to date: {% live "tournament" t.pk %}.

    Each change has the page fetched again, so it is not for a whole hall.
    """
    return format_html('data-live="{}"', LiveConsumer.path_for(".".join(map(str, topic))))


@register.simple_tag
def qr_code(text: str) -> SafeString:
    return mark_safe(
        segno.make(text, error="m", micro=False).svg_inline(omitsize=True, svgclass="qr", light="#fff")
    )

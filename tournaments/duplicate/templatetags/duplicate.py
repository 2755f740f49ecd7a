from django import template

register = template.Library()


@register.filter
def signed(value: int | None) -> str:
    """A board's value or a swing, and a cross where there is none."""
    if value is None:
        return "×"
    return f"{value:+}".replace("-", "−") if value else "0"

from django import template

from config.owner import tokens

register = template.Library()


@register.inclusion_tag("owner/restore_form.html")
def restore_form() -> dict[str, str]:
    """Only for a page that the first-run link guards."""
    return {"token": tokens.RESTORE.make()}

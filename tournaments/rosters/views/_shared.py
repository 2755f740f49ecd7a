from typing import Any

from django.forms import BaseForm

from core.errors import Refused


def cleaned(form: BaseForm) -> dict[str, Any]:
    """The form's cleaned data, or a refusal with its errors. For small forms that are not shown again."""
    if not form.is_valid():
        causes = (f"{form[name].label}: {errors[0]}" for name, errors in form.errors.items())
        raise Refused("invalid", " ".join(causes))
    return form.cleaned_data

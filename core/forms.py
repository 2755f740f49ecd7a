from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting

from core.bounds import bound


class FormRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class BoundedForm(forms.Form):
    """The base of every form. Each field is held to `core.bounds`, however late it was added."""

    def full_clean(self) -> None:
        for field in self.fields.values():
            bound(field)
        super().full_clean()


class BoundedJSONField(forms.JSONField):
    def to_python(self, value: Any) -> Any:
        try:
            return super().to_python(value)
        except (ValueError, RecursionError):  # Python's own limits on digits and on depth.
            raise forms.ValidationError(self.error_messages["invalid"], "invalid") from None

    def bound_data(self, data: Any, initial: Any) -> Any:
        try:
            return super().bound_data(data, initial)
        except (ValueError, RecursionError):
            return initial

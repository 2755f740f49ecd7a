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

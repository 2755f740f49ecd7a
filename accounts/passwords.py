from django.contrib.auth import password_validation
from django.utils.translation import gettext as _


class MinimumLengthValidator(password_validation.MinimumLengthValidator):
    """Django's own message has no Simplified Chinese."""

    def get_error_message(self) -> str:
        return _("A password needs at least %(min_length)s characters.") % {"min_length": self.min_length}

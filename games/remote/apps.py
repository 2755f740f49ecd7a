from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class RemoteConfig(AppConfig):
    name = "games.remote"
    verbose_name = _("Outside bots")

    def ready(self) -> None:
        from games.remote import receivers  # noqa: F401

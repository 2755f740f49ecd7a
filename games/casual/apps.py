from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class CasualConfig(AppConfig):
    name = "games.casual"
    verbose_name = _("Casual tables")

    def ready(self) -> None:
        from games.casual import host
        from games.hosts import register_host
        from games.signals import table_changed

        register_host(host.NAME, host.CasualHost())
        table_changed.connect(host.sync_with_table)

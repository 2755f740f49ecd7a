from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class CasualConfig(AppConfig):
    name = "games.casual"
    verbose_name = _("Casual tables")

    def ready(self) -> None:
        from accounts.signals import person_anonymised, person_renamed
        from games.casual import host
        from games.hosts import register_host
        from games.signals import table_changed

        register_host(host.NAME, host.CasualHost())
        table_changed.connect(host.sync_with_table)
        person_renamed.connect(host.follow_renaming)
        person_anonymised.connect(host.follow_renaming)

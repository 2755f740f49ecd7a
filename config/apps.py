import gc

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        from config.append_only import install_after_migrate

        post_migrate.connect(install_after_migrate)
        # By default, building a large table of standings sets off several full collections.
        gc.set_threshold(20_000, 20, 20)

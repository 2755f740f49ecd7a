from django.apps import AppConfig
from django.db.models.signals import post_migrate


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        from config.append_only import install_after_migrate

        post_migrate.connect(install_after_migrate)

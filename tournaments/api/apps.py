from django.apps import AppConfig


class ApiConfig(AppConfig):
    name = "tournaments.api"
    verbose_name = "API"

    def ready(self) -> None:
        from tournaments.api import receivers  # noqa: F401

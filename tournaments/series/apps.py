from django.apps import AppConfig


class SeriesConfig(AppConfig):
    name = "tournaments.series"

    def ready(self) -> None:
        from tournaments.series import receivers  # noqa: F401

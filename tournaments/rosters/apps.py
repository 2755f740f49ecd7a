from django.apps import AppConfig


class RostersConfig(AppConfig):
    name = "tournaments.rosters"

    def ready(self) -> None:
        from tournaments.rosters import receivers  # noqa: F401

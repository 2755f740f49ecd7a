from django.apps import AppConfig


class ScorekeepingConfig(AppConfig):
    name = "tournaments.scorekeeping"

    def ready(self) -> None:
        from tournaments.scorekeeping import receivers  # noqa: F401

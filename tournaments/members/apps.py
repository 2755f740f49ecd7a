from django.apps import AppConfig


class MembersConfig(AppConfig):
    name = "tournaments.members"

    def ready(self) -> None:
        from tournaments.members import receivers  # noqa: F401

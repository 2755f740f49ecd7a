from django.apps import AppConfig


class LadderConfig(AppConfig):
    name = "tournaments.ladder"

    def ready(self) -> None:
        from tournaments.ladder._scope import rate_ahead
        from tournaments.services.warming import club_settled

        club_settled.connect(rate_ahead)

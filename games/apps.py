from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts.signals import person_anonymised, person_renamed
        from games.services.names import follow_renaming

        person_renamed.connect(follow_renaming)
        person_anonymised.connect(follow_renaming)

from django.apps import AppConfig
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _


class RefereeConfig(AppConfig):
    name = "tournaments.referee"
    verbose_name = _("Referee's desk")

    def ready(self) -> None:
        from games.replay.policies import register_policy
        from games.verification import register_check
        from tournaments.referee import kinds, receivers, registry  # noqa: F401
        from tournaments.referee.checks import check_rulings_are_in_the_stream
        from tournaments.referee.policy import TournamentPolicy
        from tournaments.services.online_tables import HOST
        from tournaments.wording.history import SENTENCES

        kinds.autodiscover()
        register_policy(HOST, TournamentPolicy())
        register_check(check_rulings_are_in_the_stream)
        SENTENCES["appealed"] = _("Appealed against case %(case)s.")
        ruled = _("Round %(round)s, table %(table)s, ruling in case %(case)s: {kind}.")
        for kind in registry.all_kinds():
            SENTENCES[f"ruled_{kind.code}"] = format_lazy(ruled, kind=kind.label)

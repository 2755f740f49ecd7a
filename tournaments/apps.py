from django.apps import AppConfig
from django.db.models.signals import post_migrate, post_save, pre_delete
from django.utils.translation import gettext_lazy as _


class TournamentsConfig(AppConfig):
    name = "tournaments"
    verbose_name = _("Tournaments")

    def ready(self) -> None:
        from accounts.models import Club
        from accounts.signals import person_anonymised, person_renamed
        from games.hosts import register_host
        from games.signals import outage_credited, table_changed
        from games.verification import register_check, register_site_check
        from tournaments import demo
        from tournaments.models.recorded import keep_deleted, recorded_models
        from tournaments.online.checks import check_result_is_stored
        from tournaments.online.host import TournamentHost
        from tournaments.online.receivers import align_after_upgrade, sync_with_table
        from tournaments.selectors.steps import record_discrepancies
        from tournaments.services import clock, privacy
        from tournaments.services.online_tables import HOST
        from tournaments.services.steps import reserve_ids

        register_host(HOST, TournamentHost())
        register_check(check_result_is_stored)
        register_site_check(record_discrepancies)
        for model in recorded_models().values():
            pre_delete.connect(keep_deleted, sender=model)
        post_migrate.connect(reserve_ids, sender=self)
        table_changed.connect(sync_with_table)
        table_changed.connect(demo.give_seats_back)
        post_migrate.connect(align_after_upgrade, sender=self)
        outage_credited.connect(clock.give_outage_back)
        person_renamed.connect(privacy.follow_renaming)
        person_anonymised.connect(privacy.erase_name)
        post_save.connect(privacy.follow_club_change, sender=Club)

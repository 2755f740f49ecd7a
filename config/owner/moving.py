"""Moving a site to this computer: a restore inside the running server, before it has an owner."""

from contextlib import suppress
from typing import IO

from django.core.cache import cache
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.setup import is_first_run
from accounts.sockets import close_sockets
from config.backups import restoring
from config.backups.writing import write_backup
from config.owner import backups
from core.caching import clear_versioned_caches
from core.database import has_other_processes, has_user_data, migration_lock
from core.errors import Refused
from games.models import Match
from games.replay import site_keys
from games.replay.files import BadFile
from games.services import outages
from games.services.matches import recheck_spectators


def restore_first_run(file: IO[bytes], name: str) -> restoring.Backup:
    with restoring.opened(file, name) as backup, migration_lock():
        _require_first_run()
        if has_other_processes():
            message = _("The site runs in several processes. Stop them all, and use the restore command.")
            raise Refused("running", message)
        if has_user_data():
            # A demo, or a guest who came in early.
            write_backup(backups.new_path("before-restore"))
        else:
            _forget_unused_signing_key()
        people, match_ids = list(User.objects.all()), list(Match.objects.values_list("pk", flat=True))
        restoring.replace_everything(backup, check=_require_first_run)
    cache.clear()
    clear_versioned_caches()
    # Their open sockets go by ids that now belong to other people and tables.
    for person in people:
        close_sockets(person)
    recheck_spectators(match_ids)
    outages.start_up(alone=True)
    return backup


def _forget_unused_signing_key() -> None:
    """The first start made it and it has signed nothing, so its loss deserves no warning."""
    with suppress(BadFile):
        if site_keys.keys_in_folder() == site_keys.site_keys():
            site_keys.folder_copy().unlink(missing_ok=True)


def _require_first_run() -> None:
    if not is_first_run():
        raise Refused("not_empty", _("This site is already set up, and nothing was changed."))

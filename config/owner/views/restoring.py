"""The first-run page's form for a backup."""

import shutil
import tempfile

from django.conf import settings
from django.contrib import messages
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import formats
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from accounts import one_time, setup
from accounts.views.shortcuts import link_page
from config.backups import restoring
from config.owner import moving, tokens
from config.owner.views.getting_in import opening_path, trust
from core.errors import Refused
from core.faults import fault_behind

_REPORT = "owner.restore_report"


# The address is the permission. A CSRF check would read the whole upload before any of these.
@csrf_exempt
@link_page
def restore(request: HttpRequest, token: str) -> HttpResponse:
    if not tokens.RESTORE.is_valid(token) or not setup.is_first_run():
        raise one_time.invalid_link_error()
    context: dict[str, object] = {"first_run_path": opening_path()}
    if request.method == "POST":
        try:
            backup = _restore_upload(request)
        except Refused as refusal:
            context["refusal"] = refusal
        else:
            # This browser's session went with the old tables.
            request.session.flush()
            trust(request)
            # This request would still sign its messages with the old key, so the next one adds them.
            request.session[_REPORT] = _report(backup)
            return redirect("owner:restored")
    return render(request, "owner/restore.html", context)


def _restore_upload(request: HttpRequest) -> restoring.Backup:
    if int(request.META.get("CONTENT_LENGTH") or 0) > shutil.disk_usage(tempfile.gettempdir()).free:
        raise restoring.no_room_error()
    try:
        upload = request.FILES.get("backup")
        if upload is None or upload.file is None:
            raise Refused("no_file", _("Choose the backup's file first."))
        return moving.restore_first_run(upload.file, str(upload.name))
    except (OSError, DatabaseError) as error:
        message = _("The backup could not be stored, and nothing was changed. The cause: %(cause)s")
        raise Refused("not_stored", message % {"cause": fault_behind(error) or error}) from error


def _report(backup: restoring.Backup) -> list[tuple[int, str]]:
    time = formats.date_format(backup.taken_at, "DATETIME_FORMAT")
    done = _("The backup of %(time)s is restored. Passwords are as they were.") % {"time": time}
    if backup.key == str(settings.SECRET_KEY):
        message = _(
            "The numbers on players' cards still work. Printed QR codes and links work only if this computer "
            "has the old one's address: if not, print the cards and slips again."
        )
    else:
        message = _(
            "GUANDAN_SECRET_KEY is not the backup's key. Unset it and start again, or print all cards and "
            "slips again."
        )
    return [(messages.SUCCESS, done), (messages.WARNING, message)]


@never_cache
def restored(request: HttpRequest) -> HttpResponse:
    report = request.session.pop(_REPORT, [])
    for level, message in report:
        messages.add_message(request, level, message)
    # A backup of a site that had no owner yet leads to its own first-run page.
    return redirect(opening_path() if report and setup.is_first_run() else "owner:sign_in")

"""The kinds of decision in a tournament's history, each with its sentence.

A sentence's blanks are the keys of the decision's `detail`. `selectors.history` turns ids into names,
and a penalty's two amounts into `points`.
"""

from typing import Any

from django.db.models import Field
from django.utils.translation import gettext_lazy as _

# These come about on the way, so a step that has another line is named by that.
INCIDENTAL = ("published", "closed", "voided", "draw_discarded")
UNDOINGS = ("undone", "went_back")
# Nobody undoes these about their own entry.
JUDGEMENTS = ("warned", "penalised", "penalty_lifted", "disqualified", "cut")

SENTENCES = {
    "created": _("Created the tournament."),
    "settings_changed": _("Changed settings: %(settings)s."),
    "finished": _("The tournament finished."),
    "reopened": _("The tournament was reopened."),
    "cancelled": _("Cancelled the tournament."),
    "restored": _("Restored the tournament."),
    "undone": _("Undid: %(line)s"),
    "went_back": _("Went back %(count)s steps, to just before: %(line)s"),
    "stage_ended": _("Ended the stage after round %(round)s."),
    "groups_set": _("Dealt the groups of stage %(stage)s by hand."),
    "cut": _("Stage %(stage)s: %(entry)s won the cut."),
    "entry_added": _("Entered %(entry)s."),
    "entry_waiting": _("Put %(entry)s on the waiting list."),
    "entries_added": _("Added %(count)s entries."),
    "paired_by_lot": _("Drew partners by lot for %(count)s people."),
    "entry_changed": _("Changed the details of %(entry)s."),
    "entry_deleted": _("Deleted entry number %(number)s."),
    "entry_promoted": _("Gave %(entry)s a place from the waiting list."),
    "paid": _("Marked a payment by %(entry)s."),
    "unpaid": _("Took back the mark of a payment by %(entry)s."),
    "single_added": _("Put somebody down as waiting for a partner."),
    "single_removed": _("Took somebody off the list of those waiting for a partner."),
    "single_paid": _("Changed whether somebody who waits for a partner has paid."),
    "seeded": _("Set the seeds."),
    "checked_in": _("Checked in %(entry)s."),
    "checked_out": _("Took back the check-in of %(entry)s."),
    "all_checked_in": _("Checked in every entry."),
    "sits_out": _("%(entry)s sits out round %(round)s."),
    "sits_in": _("%(entry)s plays round %(round)s after all."),
    "withdrawn": _("%(entry)s withdrew."),
    "returned": _("%(entry)s returned."),
    "removed": _("%(entry)s was removed for forfeits."),
    "disqualified": _("Disqualified %(entry)s."),
    "substituted": _("%(incoming)s replaced %(outgoing)s in %(entry)s."),
    "player_added": _("Added %(incoming)s to %(entry)s."),
    "lineup_changed": _("Changed the line-up of %(entry)s."),
    "drawn": _("Drew round %(round)s."),
    "drawn_with_rematches": _("Drew round %(round)s, allowing repeats."),
    "drawn_on_paper": _("Entered a draw of round %(round)s that was made on paper."),
    "lot_started": _("Drew the lot of round %(round)s on the projector."),
    "drawn_early": _("Drew round %(round)s while tables were still playing."),
    "moved": _("Round %(round)s: moved table %(table)s to table %(to)s."),
    "tables_exchanged": _("Round %(round)s: tables %(table)s and %(to)s changed places."),
    "seated": _("Round %(round)s: seated %(entry)s and %(other)s at table %(table)s."),
    "redrawn": _("Drew round %(round)s again."),
    "draw_kept": _("Kept the draw of round %(round)s."),
    "draw_discarded": _("Discarded the draw of round %(round)s."),
    "draw_failed": _("Round %(round)s could not be drawn by itself, and waits for the organiser."),
    "swapped": _("Swapped %(entry)s and %(other)s in round %(round)s."),
    "published": _("Published round %(round)s."),
    "scheduled": _("Set round %(round)s to start at %(time)s."),
    "unscheduled": _("Took back the starting time of round %(round)s."),
    "started": _("Started round %(round)s."),
    "closed": _("Closed round %(round)s."),
    "time_added": _("Added %(minutes)s minutes to round %(round)s."),
    "paused": _("Paused round %(round)s."),
    "resumed": _("Resumed round %(round)s."),
    "hand_records": _("Opened the hand records of round %(round)s."),
    "announced": _("Made an announcement."),
    "announcement_withdrawn": _("Took down an announcement."),
    "result": _("Round %(round)s, table %(table)s: %(result)s."),
    "corrected": _("Round %(round)s, table %(table)s: corrected %(previous)s to %(result)s."),
    "cleared": _("Round %(round)s, table %(table)s: cleared the result %(previous)s."),
    "tie_decided": _("Round %(round)s: %(entry)s won the deciding hand."),
    "voided": _("Round %(round)s, table %(table)s was voided by a correction."),
    "warned": _("Warned %(entry)s."),
    "penalised": _("Took points from %(entry)s (%(points)s)."),
    "penalty_lifted": _("Lifted a penalty on %(entry)s."),
}


def value_text(field: "Field[Any, Any]", value: object) -> str:
    """A setting or a detail, as a step keeps it."""
    if isinstance(value, bool):
        return str(_("Yes") if value else _("No"))
    return "–" if value in (None, "") else str(dict(field.flatchoices).get(value, value))

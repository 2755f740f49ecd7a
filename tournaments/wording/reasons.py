"""Why a draw made each pairing."""

from collections.abc import Iterable, Mapping

from django.utils.translation import gettext_lazy as _

_Reason = Mapping[str, int | str]

_REASONS = {
    "seeded": _("Seed %(first)s against seed %(second)s"),
    "listed": _("Paired by entry number"),
    "drawn": _("Drawn by lot"),
    "same_score": _("Both have %(score)s points"),
    "near_score": _("Nearest scores: %(first)s and %(second)s"),
    "ranks": _("Ranked %(first)s and %(second)s"),
    "avoided_rematch": _("%(entry)s has already met %(other)s"),
    "avoided_club": _("%(entry)s is kept apart from its club-mate %(other)s"),
    "same_club": _("Both are from one club"),
    "rematch": _("Rematch: they met in round %(round)s"),
    "bye_lowest": _("The lowest entry that is due a bye (rank %(rank)s)"),
    "bye_passed_over": _("Entries due a bye sooner (%(count)s) are needed to pair the rest"),
    "bye_repeated": _("Has had a bye before (%(count)s)"),
    "bye_in_turn": _("Its turn for a bye"),
    "scheduled": _("Number %(first)s against number %(second)s in the schedule"),
    "new_partners": _("New partners on both sides"),
    "repeated_partners": _("Repeated partners: %(count)s"),
    "repeated_opponents": _("Repeated opponents: %(count)s"),
    "bracket": _("By the bracket"),
    "sits_out": _("Asked to sit this round out"),
    "looked_ahead": _("Chosen so that the later rounds need no rematch"),
    "on_paper": _("From the draw on paper"),
    "in_advance": _("Drawn in advance"),
    "club_match": _("Club against club"),
    "no_opponent": _("Nobody is left to play"),
    "seated_late": _("Seated after the round began"),
    "swapped": _("Swapped by the organiser"),
}
_WARNINGS = {"rematch", "repeated_partners", "bye_repeated"}


def explain(reasons: Iterable[_Reason], entries: Mapping[int, object], opening: str = "seeded") -> list[str]:
    """A pairing's `reasons` as sentences. `entries` is the tournament's, by id; names are not masked.

    `opening` is what ordered the stage's first round: "seeded", "listed" with no seeds, or earlier "ranks".
    """
    return [
        _sentence({**reason, "code": opening} if reason["code"] == "seeded" else reason, entries)
        for reason in reasons
    ]


def warnings_among(reasons: Iterable[_Reason]) -> list[str]:
    """Those that the organiser should look at: a rematch, a repeated partner, a second bye."""
    return [_sentence(reason, {}) for reason in reasons if reason["code"] in _WARNINGS]


def _sentence(reason: _Reason, entries: Mapping[int, object]) -> str:
    names = {key: entries.get(int(reason[key]), "?") for key in ("entry", "other") if key in reason}
    return _REASONS[str(reason["code"])] % {**reason, **names}

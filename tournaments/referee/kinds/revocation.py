"""Revoking a ruling. What that takes is each kind's own `revoke`."""

from django.utils.text import format_lazy
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from core.errors import Refused
from tournaments.referee import reasons, selectors, wording
from tournaments.referee.kinds.base import Affects, RulingKind, kind_for
from tournaments.referee.kinds.base_form import BaseRulingForm, Choices
from tournaments.referee.kinds.context import Detail, RulingContext, Situation

_REVOKED = _("The ruling “%(kind)s” in case %(case)s is revoked.")
_EFFECTS = {
    "no_effect": _("Nothing else changes."),
    "as_played": _("Hand %(deal)s counts as it was played."),
    "not_played": _("Hand %(deal)s was not played to its end, so it does not count."),
    "still_ruled": _("Another ruling on hand %(deal)s stands."),
    "moves_again": _("The moves that it took back are made again."),
    "on_paper": _("The table puts its own score right."),
}


class Revoke(RulingKind):
    code = selectors.REVOKE
    label = pgettext_lazy("ruling", "Revoke a ruling")
    position = 15
    affects = Affects.SCORE
    sentence = _REVOKED
    variants = {name: format_lazy("{} {}", _REVOKED, effect) for name, effect in _EFFECTS.items()}
    usual_reasons = (reasons.OVERTURNED, _("It was made at the wrong table"))

    def is_offered(self, situation: Situation) -> bool:
        return True

    def has_button(self, situation: Situation, deal: int | None) -> bool:
        return bool(situation.by and selectors.revocable(situation.pairing, situation.by, situation.case))

    def add_fields(self, form: BaseRulingForm) -> None:
        found = selectors.revocable(form.pairing, form.by, form.case) if form.by else []
        choices: Choices = {
            str(ruling.pk): (f"{ruling.case} · {wording.sentence(ruling)}", {"revokes": ruling.pk})
            for ruling in reversed(found)
        }
        form.choose("revokes", gettext("Which ruling?"), choices)

    def apply(self, context: RulingContext) -> Detail:
        revoked = context.revoked
        if revoked not in selectors.revocable(context.pairing, context.by, context.case):
            message = gettext(
                "Only its author can revoke a ruling, or once it is appealed, whoever hears that."
            )
            raise Refused("not_revocable", message)
        assert revoked is not None
        effect = kind_for(revoked.kind).revoke(context, revoked)
        return {"kind": revoked.kind, "case": revoked.case.number, **effect}

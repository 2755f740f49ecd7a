"""The registered kinds of ruling. It imports no model, so that the models can take their choices from it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

MAX_CODE_LENGTH = 20


class KindInfo:
    """The part of a `kinds.base.RulingKind` that models and wording need: its code and its words."""

    # Stored in rulings and in match streams, so it never changes.
    code: str
    label: "StrOrPromise"
    # Buttons are shown in this order.
    position: int
    # Filled in with the detail that `apply` returns. A "variant" in the detail picks one of `variants`.
    sentence: "StrOrPromise"
    variants: Mapping[str, "StrOrPromise"] = {}
    # Reasons that the referee can tap. Those for the table's way of playing are listed first.
    usual_reasons: tuple["StrOrPromise", ...]
    online_reasons: tuple["StrOrPromise", ...] = ()
    real_card_reasons: tuple["StrOrPromise", ...] = ()
    # Shown in the form, above the move that is selected in the replay.
    replay_notice: "StrOrPromise" = ""
    # The ruling keeps its case open, and closing the case resumes play.
    pauses_play = False

    def reasons_for(self, *, online: bool) -> tuple["StrOrPromise", ...]:
        return (*(self.online_reasons if online else self.real_card_reasons), *self.usual_reasons)


KINDS: dict[str, KindInfo] = {}


def register(kind: KindInfo) -> None:
    if kind.code in KINDS:
        raise TypeError(f"two kinds of ruling have the code {kind.code!r}")
    if len(kind.code) > MAX_CODE_LENGTH:
        raise TypeError(f"the code {kind.code!r} is longer than {MAX_CODE_LENGTH} characters")
    KINDS[kind.code] = kind


def all_kinds() -> list[KindInfo]:
    return sorted(KINDS.values(), key=lambda kind: kind.position)


def kind_choices() -> list[tuple[str, "StrOrPromise"]]:
    return [(kind.code, kind.label) for kind in all_kinds()]


def pausing_codes() -> list[str]:
    return [kind.code for kind in KINDS.values() if kind.pauses_play]

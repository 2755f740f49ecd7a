"""The base class of every kind of ruling."""

from abc import ABC, abstractmethod
from enum import Enum, auto
from typing import Any, cast

from tournaments.referee import registry
from tournaments.referee.kinds.base_form import BaseRulingForm
from tournaments.referee.kinds.context import NO_EFFECT, Detail, RulingContext, Situation
from tournaments.referee.models import Ruling

_REQUIRED = ("code", "label", "position", "affects", "sentence", "usual_reasons")


class Affects(Enum):
    """What a ruling can change. It decides what is locked, previewed and checked before confirming."""

    NOTHING = auto()
    PLAY = auto()  # the hand in play or the seating, but not the score
    STANDINGS = auto()  # but not this match's score
    SCORE = auto()  # and so the standings, and later matches of a knockout
    RESULT = auto()  # as SCORE, and it is refused if the result stays the same


class RulingKind(registry.KindInfo, ABC):
    """Defining a subclass registers it, or raises TypeError if a part is missing.

    A base class that several kinds share is declared with `abstract=True`.
    """

    affects: Affects

    def __init_subclass__(cls, *, abstract: bool = False) -> None:
        super().__init_subclass__()
        if abstract:
            return
        missing = [name for name in _REQUIRED if not hasattr(cls, name)]
        missing += [
            name for name in RulingKind.__abstractmethods__ if getattr(cls, name) is getattr(RulingKind, name)
        ]
        if missing:
            raise TypeError(f"{cls.__name__} lacks {', '.join(sorted(missing))}")
        registry.register(cls())

    @abstractmethod
    def is_offered(self, situation: Situation) -> bool:
        """Whether the ruling can be made now. It is asked again under the lock, before `apply`."""

    @abstractmethod
    def apply(self, context: RulingContext) -> Detail:
        """Makes the change, and at an online table puts `context.ruled()` in the stream first.

        A preview runs this and rolls back, so it may change nothing outside the database.
        """

    def revoke(self, context: RulingContext, ruling: Ruling) -> Detail:
        """Undoes what is left of a ruling of this kind. `context` is the revocation's, as for `apply`."""
        context.note_in_stream()
        return NO_EFFECT

    def has_button(self, situation: Situation, deal: int | None) -> bool:
        """Whether an offered ruling is listed while the replay shows hand `deal`, or none."""
        return True

    def add_fields(self, form: BaseRulingForm) -> None:
        """Adds what the form asks besides the reason."""

    def clean(self, form: BaseRulingForm) -> None:
        """Validates the fields together."""

    def request_fields(self, form: BaseRulingForm) -> dict[str, Any]:
        """Values for the `RulingRequest` from fields that the kind put in `form.fields` itself."""
        return {}

    @property
    def changes_score(self) -> bool:
        return self.affects in (Affects.SCORE, Affects.RESULT)

    @property
    def changes_standings(self) -> bool:
        return self.changes_score or self.affects is Affects.STANDINGS

    @property
    def depends_on_play(self) -> bool:
        return self.changes_score or self.affects is Affects.PLAY


def kind_for(code: str) -> RulingKind:
    return cast(RulingKind, registry.KINDS[code])


def offered_kinds(situation: Situation) -> list[RulingKind]:
    kinds = [kind_for(info.code) for info in registry.all_kinds()]
    return [kind for kind in kinds if kind.is_offered(situation)]

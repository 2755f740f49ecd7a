"""Refusals, each with a code and values. `wording.errors` has their sentences, in every language."""


class CompetitionError(ValueError):
    """`values` fill the blanks of the code's sentence."""

    def __init__(self, code: str, **values: object) -> None:
        # Only the code goes into args, which is what unpickling passes back to this method.
        super().__init__(code)
        self.code = code
        self.values = values

    def __str__(self) -> str:
        return " ".join([self.code, *(f"{name}={value}" for name, value in self.values.items())])


class SchemeError(CompetitionError):
    """A scoring setting is unusable. `values["setting"]` names it."""


class PlanError(CompetitionError):
    """A plan cannot be played. `values["stage"]` is the number of the stage at fault, if one is."""


class ResultError(CompetitionError):
    """A result cannot be right, or lacks something that the scheme needs."""


class DrawError(CompetitionError):
    """A draw cannot be made as asked."""


class NoPairingError(DrawError):
    """Every draw breaks a rule, such as that against rematches; `values["repeats"]` is the fewest breaches.

    The organiser decides: end the stage, or draw again with repeats allowed.
    """

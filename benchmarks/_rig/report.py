"""Figures, printed beside their targets."""


class Report:
    def __init__(self) -> None:
        self.missed: list[str] = []

    def figure(self, what: str, value: float, unit: str, at_most: float | None = None) -> None:
        target = ""
        if at_most is not None:
            holds = value <= at_most
            target = f" (target: at most {at_most:g}{'' if holds else '; MISSED'})"
            self.missed += [] if holds else [what]
        self.note(f"{what}: {value:.2f} {unit}".rstrip() + target)

    def note(self, text: str) -> None:
        print(text, flush=True)

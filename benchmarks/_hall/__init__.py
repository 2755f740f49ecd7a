"""The parts of `benchmarks.hall`, one module each.

A part has `run(size, report)`, which is called in a process of its own, before Django is set up.
"""

from typing import NamedTuple


class Size(NamedTuple):
    """The targets are for the defaults. Each table has four phones."""

    tables: int = 250
    seconds: float = 20

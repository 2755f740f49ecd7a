"""Fails any test in which the product writes a tournament's rows outside a step."""

import inspect

import pytest


def _writer():
    """The nearest caller in this project that is not a model's own `save` or the like."""
    frame = inspect.currentframe().f_back.f_back
    while frame:
        name = frame.f_globals.get("__name__", "")
        if name != "tournaments.models.recorded" and name.partition(".")[0] != "django":
            return name
        frame = frame.f_back
    return ""


def _refuse(sender, **kwargs):
    if (writer := _writer()).partition(".")[0] in ("accounts", "config", "core", "games", "tournaments"):
        pytest.fail(f"{writer} writes {sender.__name__} outside locked_tournament, so no step records it")


@pytest.fixture(autouse=True, scope="session")
def _no_write_escapes_the_record():
    from tournaments.models.recorded import unrecorded_write

    unrecorded_write.connect(_refuse)

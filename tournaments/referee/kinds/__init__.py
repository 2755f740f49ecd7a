"""The kinds of ruling, one class each. To add one, subclass `base.RulingKind` in any module here."""

import pkgutil
from importlib import import_module


def autodiscover() -> None:
    """Imports every module of this package, which registers the kinds that it defines."""
    for module in pkgutil.iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")

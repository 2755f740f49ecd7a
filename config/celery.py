import os
import sys
from pathlib import Path
from typing import Any

import django.conf  # noqa: F401 (Celery would import it while the working directory is on the path.)
from celery import Celery
from celery.loaders.app import AppLoader
from celery.signals import setup_logging

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")


class _Loader(AppLoader):
    def import_from_cwd(self, module: str, imp: Any = None, package: str | None = None) -> Any:
        return (imp or self.import_module)(module, package=package)


class _Celery(Celery):
    """Celery puts the working directory first on the import path, where a stray file would hide a module.

    In a checkout it stays there, since that is how `celery -A config` finds the apps.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        path = sys.path.copy()
        super().__init__(*args, **{**kwargs, "loader": f"{__name__}:_Loader"})
        if Path.cwd() != Path(__file__).resolve().parent.parent:
            sys.path[:] = path


app = _Celery("guandan")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@setup_logging.connect
def _keep_django_logging(**kwargs: Any) -> None:
    """Without a receiver for this signal, Celery would replace the formatter that redacts cards."""

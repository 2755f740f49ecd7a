import gc

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        # By default, building a large table of standings sets off several full collections.
        gc.set_threshold(20_000, 20, 20)
        # What is loaded by now is never freed, so no collection need scan it, least of all those at exit.
        gc.freeze()

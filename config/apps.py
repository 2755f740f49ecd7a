import gc

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        # A collection stops every table. By default, a large table of standings sets off several full ones.
        # The middle generation is kept short, or it would hold the sockets of a whole hall.
        gc.set_threshold(10_000, 0, 400)
        # What is loaded by now is never freed, so no collection need scan it, least of all those at exit.
        gc.freeze()

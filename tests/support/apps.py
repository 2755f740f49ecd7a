from django.apps import AppConfig


class SupportConfig(AppConfig):
    """Installed by the test settings, so that the test server knows the host "test" too."""

    name = "tests.support"

    def ready(self):
        from games.hosts import PageFrame, register_host
        from games.replay.policies import register_policy
        from tests.support.replays import AdjustablePolicy

        class OpenHost:
            def may_watch(self, match, visitor):
                return True

            def page_frame(self, match, visitor):
                return PageFrame("Test table", "/")

        register_host("test", OpenHost())
        register_policy("test", AdjustablePolicy(live=True))

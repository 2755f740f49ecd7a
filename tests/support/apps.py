from django.apps import AppConfig


class SupportConfig(AppConfig):
    """Installed by the test settings, so that the test server knows the host "test" too."""

    name = "tests.support"

    def ready(self):
        from games.hosts import Surroundings, register_host
        from games.replay.policies import register_policy
        from tests.support.replays import AdjustablePolicy

        class OpenHost:
            def may_watch(self, match, visitor):
                return True

            def surroundings(self, match, visitor):
                return Surroundings("Test table", "/")

        register_host("test", OpenHost())
        register_policy("test", AdjustablePolicy(live=True))

import os

import pytest


def unavailable(reason):
    """Skips on a user's machine, and fails in CI, which has to provide everything."""
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)

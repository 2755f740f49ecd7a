import shutil

import pytest

from tests.support.needs import unavailable
from tests.support.webkit import PROGRAMS, Phone, webkit_session


@pytest.fixture(scope="session")
def _webkit(tmp_path_factory):
    if not all(map(shutil.which, PROGRAMS)):
        unavailable("WebKit's driver is not on PATH: install Debian's webkit2gtk-driver and xvfb")
    with webkit_session(tmp_path_factory.mktemp("webkit")) as session_and_display:
        yield session_and_display


@pytest.fixture
def phone(_webkit, server):
    """A WebKit window of a phone's size. A script error or a breach of the policy fails the test."""
    phone = Phone(*_webkit, server)
    yield phone
    phone.leave()

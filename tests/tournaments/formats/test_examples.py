import doctest

import pytest

from tournaments.formats import brackets, duplicate, groups, places, scoring


@pytest.mark.parametrize("module", [brackets, duplicate, places, scoring, groups])
def test_the_examples_in_docstrings_run(module):
    failed, attempted = doctest.testmod(module)
    assert attempted
    assert not failed

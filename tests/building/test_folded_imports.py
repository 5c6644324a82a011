"""Which lines of a notebook's first cell are folded."""

import pytest
from folded_imports import split

IMPORTS = 'from math import (\n    pi,\n)\n\nimport lecturelib as ll\n\nll.set_language("es")'


@pytest.mark.parametrize("rest", ["", "# A law\nmoons = ll.models.moons()\nimport os"])
def test_only_the_opening_imports_and_the_language_are_folded(rest):
    assert split(f"{IMPORTS}\n\n{rest}") == (IMPORTS, rest)


@pytest.mark.parametrize("source", ["x = 1\nimport os", "%time x = 1"])
def test_a_cell_that_opens_otherwise_is_left_whole(source):
    assert split(source) == ("", source)

"""A scenario's expectation must be able to fail."""

import pytest

from tests.ring.scenario import Table, read


def expect(line):
    Table(*read(f"== Wrong\ngiven  Gimli at Bree\nnow  {line}")).play()


def test_a_place_may_be_named_in_a_trait():
    expect("Gimli: at Bree, not at Moria, not through Moria")
    with pytest.raises(AssertionError, match="Wrong"):
        expect("Gimli: not at Bree")


def test_a_place_that_does_not_exist_is_no_place_to_be_absent_from():
    with pytest.raises(AssertionError, match='no place called "Narnia"'):
        expect("Gimli: not at Narnia")

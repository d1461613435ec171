"""The yardstick for homework.toml: as many cases of the same kinds, for pytest."""

from itertools import product

import pytest
from homework import is_palindrome, power, total

TEXTS = ["".join(letters) for length in range(7) for letters in product("ab", repeat=length)]
LISTS = [list(items) for length in range(5) for items in product(range(3), repeat=length)]


@pytest.mark.parametrize(("base", "exponent"), list(product(range(-3, 4), range(13))))
def test_power(base, exponent):
    assert power(base, exponent) == base**exponent


@pytest.mark.parametrize("text", TEXTS[:100])
def test_palindrome(text):
    assert is_palindrome(text) == (text == text[::-1])


@pytest.mark.parametrize("numbers", LISTS[:60])
def test_total(numbers):
    assert total(numbers) == sum(numbers)

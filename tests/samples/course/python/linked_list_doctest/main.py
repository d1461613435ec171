"""Linked lists as immutable pairs. The examples are checked with doctest."""

import doctest
from collections import namedtuple

Link = namedtuple("Link", "first rest", defaults=[None])


def link(*values):
    """Build a list from the arguments.

    >>> link(1, 2)
    Link(first=1, rest=Link(first=2, rest=None))
    """
    return Link(values[0], link(*values[1:])) if values else None


def fold(f, start, s):
    """Combine the elements from the right.

    >>> fold(lambda x, total: x + total, 0, link(1, 2, 3, 4))
    10
    """
    if s is None:
        return start
    first, rest = s
    return f(first, fold(f, start, rest))


def reverse(s, done=None):
    """Return the elements in the opposite order.

    >>> reverse(link(1, 2, 3)) == link(3, 2, 1)
    True
    """
    return done if s is None else reverse(s.rest, Link(s.first, done))


if __name__ == "__main__":
    failed, attempted = doctest.testmod()
    print(attempted - failed, "of", attempted, "examples passed")
    print(fold(lambda x, text: f"{x} -> {text}", "nil", reverse(link(*"abcde"))))
    print(fold(max, 0, link(*range(150))))

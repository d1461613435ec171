"""Twenty calls, each with a list of a million items."""

from __future__ import annotations


def smallest(items: list[int], count: int) -> int:
    return items[0] if count == 1 else smallest(items, count // 2)


print(smallest(list(range(1_000_000)), 1_000_000))

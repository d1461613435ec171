from typing import NamedTuple


class Item(NamedTuple):
    name: str
    weight: int
    value: int


def best_load(items, limit, memo=None):
    """Return (value, names) for the best choice that weighs at most limit."""
    if limit < 0:
        raise ValueError("negative limit")
    if not items:
        return 0, []
    memo = {} if memo is None else memo
    try:
        return memo[len(items), limit]
    except KeyError:
        item, *others = items
        best = best_load(others, limit, memo)
        if item.weight <= limit:
            value, names = best_load(others, limit - item.weight, memo)
            best = max(best, (value + item.value, [item.name, *names]))
        memo[len(items), limit] = best
        return best

"""Finding which of many objects have changed, at the speed of Python's built-in functions."""

from __future__ import annotations

from gc import get_referents
from itertools import chain
from operator import is_not

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

BATCH_SIZE = 32


class Contents:
    """What some objects held at one time. Keeping it alive lets identity stand for equality."""

    def __init__(self, holders: list[Any], dicts: list[Any]) -> None:
        self.holders = holders
        self.referents = get_referents(*holders)
        # The collector is not told of keys that are strings.
        self.key_views = [*map(dict.keys, dicts)]
        self.keys = [*chain.from_iterable(self.key_views)]

    def add(self, other: Contents) -> None:
        self.holders += other.holders
        self.referents += other.referents
        self.key_views += other.key_views
        self.keys += other.keys

    def has_changed(self) -> bool:
        referents = get_referents(*self.holders)
        keys = [*chain.from_iterable(self.key_views)]
        return differ(referents, self.referents) or differ(keys, self.keys)


def differ(now: list[Any], then: list[Any]) -> bool:
    """`!=` would run the user's `__eq__`, and would take True for 1."""
    return len(now) != len(then) or any(map(is_not, now, then))


class Batch:
    """Objects that are checked in one go, and one by one only if that finds a change."""

    def __init__(self) -> None:
        self.of_each: dict[Any, Contents] = {}
        self.of_all = Contents([], [])

    def add(self, key: object, contents: Contents) -> None:
        self.of_each[key] = contents
        self.of_all.add(contents)

    def take_changed(self) -> list[Any]:
        if not self.of_all.has_changed():
            return []
        earlier, self.of_each, self.of_all = self.of_each, {}, Contents([], [])
        for key, contents in earlier.items():
            if not contents.has_changed():
                self.add(key, contents)
        return [key for key in earlier if key not in self.of_each]


class Watch:
    """Each object is known by a key of the caller's choice."""

    def __init__(self) -> None:
        self.batches = [Batch()]
        self.additions = 0
        # The caller adds a key once it has read the object, and a change takes it out again.
        self.unchanged: set[Any] = set()

    def add(self, key: object, value: object, dicts: list[Any] | None) -> bool:
        """Says whether the value can be watched. `dicts` is as `Layout.dicts_of` gives it."""
        if dicts is not None and key not in self.unchanged:
            if len(self.batches[-1].of_each) >= BATCH_SIZE:
                self.batches.append(Batch())
            # The key marks where its contents start, so an item that moves next door is noticed.
            self.batches[-1].add(key, Contents([(key,), value, *dicts], dicts))
            self.additions += 1
        return dicts is not None

    def take_changed(self) -> list[Any]:
        """Gives the keys of the objects that have changed, which are then no longer watched."""
        changed = [key for batch in self.batches for key in batch.take_changed()]
        self.unchanged.difference_update(changed)
        return changed

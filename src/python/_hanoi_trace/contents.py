"""Reading what an object holds, as the cells of a record."""

from __future__ import annotations

import types
from itertools import chain, islice

from . import kinds
from .labels import describe
from .log import one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    # Gives the length of an object, and the values in at most so many of its items.
    Reader = Callable[[Any, int], tuple[int, list[Any]]]

# A larger set is not sorted, since it is cut anyway.
MOST_SORTED = 10_000


class Layout:
    """How the objects of one type are read."""

    def __init__(self, kind: type, shape: str, read: Reader) -> None:
        self.name, self.shape, self.read = kinds.name_of(kind), shape, read
        # Its objects can be told apart without being kept alive.
        self.takes_weak_references = shape == "fields" and kinds.of_type(kind, "__weakrefoffset__")


class Name(str):
    """A field's name, which stands in a record as it is."""


class Row:
    """A row of a numpy array, which makes a new object for it each time."""

    def __init__(self, array: Any, index: int) -> None:
        self.array, self.index = array, index


def layout_of(kind: type) -> Layout | None:
    """None for a type whose values are written as text."""
    base = next((base for base in kinds.CONTAINERS if issubclass(kind, base)), None)
    names = kinds.class_fields(kind).get("_fields") if base is tuple else None
    if type(names) is tuple:
        return Layout(
            kind, "record", lambda it, room: named([*zip(names, tuple.__iter__(it))], room)
        )
    if base is dict:
        return Layout(kind, "entries", read_entries)
    if base is set or base is frozenset:
        return Layout(kind, "items", lambda it, room: read_set(it, base, room))
    if base is not None or kinds.module_of(kind) == "array" and kinds.is_installed("array"):
        reader: Any = base or kind
        return Layout(
            kind,
            "items",
            lambda it, room: (reader.__len__(it), [*islice(reader.__iter__(it), room)]),
        )
    if kinds.plain_library_of(kind) == "numpy":
        return Layout(kind, "items", read_array) if kinds.name_of(kind) == "ndarray" else None
    is_enum = "_member_map_" in kinds.class_fields(kind)
    if (
        is_enum
        or issubclass(kind, (type, types.ModuleType, *kinds.SCALARS))
        or not kinds.has_own_fields(kind)
    ):
        return None
    shape, slots = "record" if kinds.is_frozen_dataclass(kind) else "fields", kinds.slots_of(kind)
    return Layout(kind, shape, lambda it, room: named([*kinds.fields_of(it, slots)], room))


def named(fields: list[tuple[str, Any]], room: int) -> tuple[int, list[Any]]:
    cells: list[Any] = []
    for name, value in fields[:room]:
        cells += Name(name if name.isidentifier() else one_line(name)), value
    return len(fields), cells


def read_entries(value: Any, room: int) -> tuple[int, list[Any]]:
    entries = islice(kinds.entries_of(value) or (), room)
    return dict.__len__(value), [*chain.from_iterable(entries)]


def read_set(value: Any, base: Any, room: int) -> tuple[int, list[Any]]:
    """A set's own order may depend on addresses."""
    items = [*islice(base.__iter__(value), MOST_SORTED)]
    items.sort(key=None if all(type(item) is int for item in items) else describe)
    return base.__len__(value), items[:room]


def read_array(array: Any, room: int) -> tuple[int, list[Any]]:
    if array.ndim > 1:
        return len(array), [Row(array, index) for index in range(min(len(array), room))]
    items = array.reshape(-1)
    return len(items), items[:room].tolist()

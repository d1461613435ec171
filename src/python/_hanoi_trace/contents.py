"""Reading what an object holds, as the cells of a record."""

from __future__ import annotations

import types
from collections import deque
from itertools import chain, islice

from . import kinds
from .labels import text_of
from .log import one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    # Gives the length of an object, and the values in at most so many of its items.
    Reader = Callable[[Any, int], tuple[int, list[Any]]]
    # Gives the dicts in which an object keeps its entries or fields, or None if a `Watch` could
    # miss a change to it.
    DictFinder = Callable[[Any], list[Any] | None]

# A larger set is not sorted, since it is cut anyway.
MOST_SORTED = 10_000
CONTAINER_KINDS: dict[type, str] = {
    list: "sequence",
    deque: "sequence",
    tuple: "tuple",
    set: "set",
    frozenset: "set",
    dict: "map",
}


class Layout:
    """How the objects of one type are read."""

    def __init__(
        self, kind: type, stated_kind: str, read: Reader, dicts_of: DictFinder = lambda _: None
    ) -> None:
        self.name, self.stated_kind, self.read = kinds.name_of(kind), stated_kind, read
        self.dicts_of = dicts_of
        # Its objects can be told apart without being kept alive.
        self.takes_weak_references = stated_kind == "instance" and kinds.of_type(
            kind, "__weakrefoffset__"
        )


class Name(str):
    """A field's name, which stands in a record as it is."""


class Row:
    """A row of a numpy array, which makes a new object for it each time."""

    def __init__(self, array: Any, index: int) -> None:
        self.array, self.index = array, index


def layout_of(kind: type) -> Layout | None:
    """Gives None for a type whose values are written as text."""
    base = next((base for base in CONTAINER_KINDS if issubclass(kind, base)), None)
    names = kinds.class_fields(kind).get("_fields") if base is tuple else None
    if type(names) is tuple:
        return Layout(
            kind,
            "record",
            lambda it, room: named([*zip(names, tuple.__iter__(it))], room),
            lambda _: [],
        )
    if base is not None:
        return container_layout(kind, base, CONTAINER_KINDS[base])
    if kinds.module_of(kind) == "array" and kinds.is_installed("array"):
        return container_layout(kind, kind, "sequence")
    if kinds.plain_library_of(kind) == "numpy":
        return Layout(kind, "sequence", read_array) if kinds.name_of(kind) == "ndarray" else None
    if (
        kinds.is_enum(kind)
        or issubclass(kind, (type, types.ModuleType, *kinds.SCALARS))
        or not kinds.has_own_fields(kind)
    ):
        return None
    stated_kind = "record" if kinds.is_frozen_dataclass(kind) else "instance"
    slots = kinds.slots_of(kind)
    return Layout(
        kind,
        stated_kind,
        lambda it, room: named([*kinds.fields_of(it, slots)], room),
        lambda it: dicts_of_instance(it, slots),
    )


def dicts_of_instance(value: object, slots: list[tuple[str, Any]]) -> list[Any] | None:
    """If a slot is empty, the collector does not tell which of the others hold its values."""
    try:
        fields = {name: slot.__get__(value) for name, slot in slots}
    except AttributeError:
        return None
    return [fields["__dict__"]] if "__dict__" in fields else []


def container_layout(kind: type, base: Any, stated_kind: str) -> Layout:
    """The methods of the built-in `base` do the reading, so that no override runs."""

    def read(value: Any, room: int) -> tuple[int, list[Any]]:
        return base.__len__(value), [*islice(base.__iter__(value), room)]

    def read_list(value: Any, room: int) -> tuple[int, list[Any]]:
        return list.__len__(value), list.__getitem__(value, slice(room))

    readers: dict[str, Reader] = {
        "map": read_entries,
        "set": lambda it, room: read_set(it, base, room),
    }
    flag = " literal" if kind is list else " own-indexing" * kinds.has_own_indexing(kind)
    reader = readers.get(stated_kind, read_list if base is list else read)
    if base not in CONTAINER_KINDS:
        return Layout(kind, stated_kind + flag, reader)
    return Layout(kind, stated_kind + flag, reader, lambda it: [it] if base is dict else [])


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
    items = [*islice(base.__iter__(value), max(room, MOST_SORTED))]
    have_an_order = {*map(id, map(type, items))} in ({id(int)}, {id(str)})
    items.sort(key=None if have_an_order else text_of)
    return base.__len__(value), items[:room]


def read_array(array: Any, room: int) -> tuple[int, list[Any]]:
    if array.ndim > 1:
        return len(array), [Row(array, index) for index in range(min(len(array), room))]
    items = array.reshape(-1)
    return len(items), items[:room].tolist()

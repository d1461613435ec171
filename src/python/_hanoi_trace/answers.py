"""Logging whole values, so that a test's outcome can be set beside the model's."""

from __future__ import annotations

import sys
import types
from itertools import chain

from . import kinds
from .contents import Layout, Name, container_layout, layout_of, named, read_array
from .heap import Heap
from .labels import KIND_LETTERS, LEFT_OUT, text_of
from .log import Log, one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from .heap import Found


class Yielded(list):  # type: ignore[type-arg]
    """The items that a generator or another iterator has given."""


PLAIN_TYPES = {*map(id, (type(None), bool, int, float, str, bytes, bytearray, range))}
ITEMS_FIELD = "[]"
METHODS = (types.MethodType, types.BuiltinMethodType, types.MethodWrapperType)
# A test compares these as the containers that they stand for. A named tuple equals a plain one.
COMPARED_AS: dict[type, str] = {
    Yielded: "iterator",
    tuple: "tuple",
    type({}.values()): "sequence",
    type({}.keys()): "set",
    type({}.items()): "set",
}


def yielded_by(iterator: Iterable[object]) -> object:
    """The report names the iterator's type, so the list of its items takes that name."""
    return type(kinds.name_of(type(iterator)), (Yielded,), {})(iterator)


def log_values(log: Log, section: str, values: Iterable[object]) -> None:
    """docs/recorders.md describes the records. This runs untraced, and with no limit on digits."""
    trace, digits = sys.gettrace(), getattr(sys, "get_int_max_str_digits", int)()
    sys.settrace(None)
    if digits:
        sys.set_int_max_str_digits(0)
    try:
        heap = WholeHeap(log, sys.maxsize)
        found: Found = []
        # A function's name may do for a field, such as a tree's key, but not for an answer.
        cells = [
            "ofunction" if type(it) is types.FunctionType else heap.cell(it, found) for it in values
        ]
        log.write(0, "\t".join(["answer", "", f"\x02{section}", *cells]))
        heap.start_walk()
        heap.walk("0", [found])
        log.write(0, "answer\t\t\x02end")
    finally:
        if digits:
            sys.set_int_max_str_digits(digits)
        sys.settrace(trace)


class WholeHeap(Heap):
    """It shortens nothing, and says what each number equals."""

    record_start = "answer\t\t\x04"

    def new_identity(self, value: object, layout: Layout) -> str:
        return str(id(value))

    @staticmethod
    def layout_of(kind: type) -> Layout | None:
        if base := next((base for base in COMPARED_AS if issubclass(kind, base)), None):
            return container_layout(kind, base, COMPARED_AS[base])
        base = next((base for base in (list, dict, set) if issubclass(kind, base)), None)
        if base and kind is not base and kinds.has_own_fields(kind):
            return with_class_defaults(kind, with_fields_and_items(kind, base))
        if is_a_queue(kind):
            return Layout(kind, "record", read_queue)
        if issubclass(kind, dict):
            return Layout(kind, "map", read_all_entries)
        layout = layout_of(kind)
        if layout is not None and layout.read is read_array:
            layout.read = read_exact_array
        elif layout is not None and layout.stated_kind in ("record", "instance"):
            return with_class_defaults(kind, layout)
        return layout

    def cell(self, value: Any, found: Found) -> str:
        kind = type(value)
        if id(kind) in PLAIN_TYPES:
            return KIND_LETTERS.get(id(kind), "v") + repr(value)
        if kinds.plain_library_of(kind) == "numpy" and hasattr(value, "tolist"):
            if value.ndim == 0 and value.dtype == "float32":
                return f"f{value!s}\x08single"
            if value.ndim == 0 or kinds.name_of(kind) != "ndarray":
                return self.cell(value.tolist(), found)
        return super().cell(value, found)

    @staticmethod
    def describe(value: Any) -> str:
        kind = type(value)
        if kind is complex:
            return number(value, "double", repr(value.real), repr(value.imag))
        library = kinds.plain_library_of(kind)
        if library in ("fractions", "decimal") and hasattr(value, "as_integer_ratio"):
            return exact_number(value, library)
        if library:
            return "v" + one_line(repr(value))
        if kinds.is_enum(kind) or kind is types.FunctionType:
            return "v" + text_of(value).partition("\x01")[0]
        if base := kinds.first_base(value, kinds.SCALARS):
            return KIND_LETTERS[id(base)] + repr(base.__getnewargs__(value)[0])
        if kinds.first_base(value, METHODS):
            return "omethod"
        # An object that does not say what it equals is equal only to itself, and so to no data.
        name = kinds.name_of(kind)
        return f"v{name}{LEFT_OUT}" if "__eq__" in kinds.class_fields(kind) else f"o{name}"


def is_a_queue(kind: type) -> bool:
    is_from_queue = kinds.module_of(kind) == "queue" and kinds.is_installed("queue")
    return is_from_queue and kinds.name_of(kind) in ("Queue", "LifoQueue")


def read_queue(value: Any, room: int) -> tuple[int, list[Any]]:
    """Its items are given in the order in which they will come out."""
    items = list(vars(value)["queue"])
    is_a_stack = kinds.name_of(type(value)) == "LifoQueue"
    return named([("items", items[::-1] if is_a_stack else items)], room)


def with_fields_and_items(kind: type, base: Any) -> Layout:
    """For a class such as `Tree(list)`, whose objects have a label as well as items."""
    slots = kinds.slots_of(kind)

    def read(value: Any, room: int) -> tuple[int, list[Any]]:
        items = base(dict.items(value) if base is dict else base.__iter__(value))
        return named([*kinds.fields_of(value, slots), (ITEMS_FIELD, items)], room)

    return Layout(kind, "record", read)


def read_all_entries(value: Any, _: int) -> tuple[int, list[Any]]:
    """Their order does not count in a test, so any will do where the true one cannot be read."""
    entries = kinds.entries_of(value) or dict.items(value)
    return dict.__len__(value), [*chain.from_iterable(entries)]


def read_exact_array(array: Any, room: int) -> tuple[int, list[Any]]:
    """Python's own float would hide that an item has single precision."""
    if array.ndim == 1 and array.dtype == "float32":
        return len(array), list(array)
    return read_array(array, room)


def with_class_defaults(kind: type, layout: Layout) -> Layout:
    """One program may set a field in each object, and another only in the class."""
    defaults = [
        (one_line(name), value)
        for name, value in kinds.class_fields(kind).items()
        if id(type(value)) in PLAIN_TYPES and not name.startswith("__")
    ]

    def read(value: Any, room: int) -> tuple[int, list[Any]]:
        length, cells = layout.read(value, room)
        own_names = cells[::2]
        for name, default in defaults:
            if name not in own_names:
                cells += Name("\x06" + name), default
        return length, cells

    return Layout(kind, layout.stated_kind, read)


def number(value: object, *parts: str) -> str:
    return "\x08".join([f"v{value!r}", *parts])


def exact_number(value: Any, library: str) -> str:
    """Takes a Fraction or a Decimal."""
    if library == "decimal":
        precision = sys.modules["decimal"].getcontext().prec
        if not value.is_finite() or len(value.as_tuple().digits) == precision:  # It is rounded.
            return number(value, "double", str(value), "0")
    numerator, denominator = value.as_integer_ratio()
    try:
        nearest = numerator / denominator
    except OverflowError:
        nearest = float("nan")
    if denominator == 1:
        exact = str(numerator)
    elif nearest == nearest and nearest.as_integer_ratio() == (numerator, denominator):
        exact = repr(nearest)
    else:
        exact = f"{numerator}/{denominator}"
    return number(value, "exact", exact, repr(nearest))

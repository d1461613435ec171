"""Logging whole values, so that a test's outcome can be set beside the model's."""

from __future__ import annotations

import sys
import types
from collections import OrderedDict, deque

from . import kinds
from .labels import describe
from .log import Log, one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

PLAIN_TYPES = (type(None), bool, int, float, str, bytes, bytearray, range)
SHAPES: dict[type, str] = {
    list: "items",
    deque: "items",
    type({}.values()): "items",
    tuple: "tuple",
    set: "set",
    frozenset: "set",
    type({}.keys()): "set",
    type({}.items()): "set",
}
METHODS = (types.MethodType, types.BuiltinMethodType, types.MethodWrapperType)


class Yielded:
    """What a generator or another iterator has given."""

    def __init__(self, iterator: Iterable[object]) -> None:
        self.name = kinds.name_of(type(iterator))
        self.items = list(iterator)


# The lists that are made of numpy's arrays stay alive, so that no later object gets their `id`.
ARRAYS_BY_LIST: dict[int, tuple[object, list[object]]] = {}


def log_values(log: Log, section: str, values: Iterable[object]) -> None:
    """docs/recorders.md describes the record. This runs untraced, and with no limit on digits."""
    trace, digits = sys.gettrace(), getattr(sys, "get_int_max_str_digits", int)()
    sys.settrace(None)
    if digits:
        sys.set_int_max_str_digits(0)
    try:
        log.write(0, "\t".join(["answer", "", f"\x02{section}", *Walk().fields(values), "\x02end"]))
    finally:
        if digits:
            sys.set_int_max_str_digits(digits)
        sys.settrace(trace)


class Walk:
    """It goes breadth first, since a linked list may be too long for recursion."""

    def __init__(self) -> None:
        self.objects: list[Any] = []
        self.numbers: dict[int, int] = {}

    def fields(self, values: Iterable[object]) -> Iterator[str]:
        for value in values:
            # A function's name may do for a field, such as a tree's key, but not for an answer.
            yield "\x07function" if type(value) is types.FunctionType else self.cell(value)
        for value in self.objects:  # It grows meanwhile.
            yield from self.contents(value)

    def cell(self, value: Any) -> str:
        kind = type(value)
        if kind in PLAIN_TYPES:
            return repr(value)
        if kind is complex:
            return number("double", value, repr(value.real), repr(value.imag))
        library = kinds.plain_library_of(kind)
        if library == "numpy" and hasattr(value, "tolist"):
            return self.numpy_cell(value)
        if library in ("fractions", "decimal") and hasattr(value, "as_integer_ratio"):
            return exact_number(value, library)
        if library:
            return one_line(repr(value))
        if "_member_map_" in kinds.class_fields(kind) or kind is types.FunctionType:
            return describe(value).partition("\x01")[0]
        if base := kinds.first_base(value, kinds.SCALARS):
            return repr(base.__getnewargs__(value)[0])
        is_container = kind is Yielded or kinds.first_base(value, (*SHAPES, dict))
        if not is_container and not kinds.has_own_fields(kind):
            return unreadable(kind)
        if id(value) not in self.numbers:
            self.numbers[id(value)] = len(self.objects)
            self.objects.append(value)
        return f"\x05{self.numbers[id(value)]}"

    def numpy_cell(self, value: Any) -> str:
        if value.dtype == "float32" and value.ndim == 0:
            return f"\x08single\x08{value!s}"
        plain = list(value) if value.dtype == "float32" else value.tolist()
        if type(plain) is list:
            ARRAYS_BY_LIST[id(plain)] = value, plain
        return self.cell(plain)

    def contents(self, value: Any) -> Iterator[str]:
        original = ARRAYS_BY_LIST.get(id(value), [value])[0]
        heading = f"{id(original)} {kinds.name_of(type(value))}"
        if type(value) is Yielded:
            yield f"\x04yields {id(value)} {value.name}"
            yield from map(self.cell, value.items)
        elif base := kinds.first_base(value, SHAPES):
            yield f"\x04{SHAPES[base]} {heading}"
            items = base.__iter__(value)
            # A set's own order may depend on addresses, and it is shown in the report.
            yield from map(
                self.cell, sorted(items, key=describe) if SHAPES[base] == "set" else items
            )
        elif base := kinds.first_base(value, (OrderedDict, dict)):
            yield f"\x04entries {heading}"
            yield from (self.cell(part) for entry in base.items(value) for part in entry)
        else:
            yield f"\x04fields {heading}"
            own = dict(kinds.fields_of(value, kinds.slots_of(type(value))))
            for field, content in own.items():
                yield from (one_line(field), self.cell(content))
            for field, content in kinds.class_fields(type(value)).items():
                if field not in own and is_a_default(field, content):
                    yield from ("\x06" + one_line(field), self.cell(content))


def is_a_default(name: str, value: object) -> bool:
    return type(value) in PLAIN_TYPES and not name.startswith("__")


def unreadable(kind: type) -> str:
    """An object that does not say what it equals is equal only to itself."""
    if kind in METHODS:
        return "\x07method"
    may_equal_data = "__eq__" in kinds.class_fields(kind)
    return ("\x03" if may_equal_data else "\x07") + kinds.name_of(kind)


def number(kind: str, value: object, *parts: str) -> str:
    return "\x08".join(["", kind, repr(value), *parts])


def exact_number(value: Any, library: str) -> str:
    """A Fraction or a Decimal."""
    if library == "decimal":
        precision = sys.modules["decimal"].getcontext().prec
        if not value.is_finite() or len(value.as_tuple().digits) == precision:  # It is rounded.
            return number("double", value, str(value), "0")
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
    return number("exact", value, exact, repr(nearest))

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

PLAIN_TYPES = (type(None), bool, int, float, complex, str, bytes, bytearray, range)
SHAPES = {list: "items", deque: "items", tuple: "tuple", set: "set", frozenset: "set"}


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
        yield from map(self.cell, values)
        for value in self.objects:  # It grows meanwhile.
            yield from self.contents(value)

    def cell(self, value: Any) -> str:
        kind = type(value)
        if kind in PLAIN_TYPES:
            return repr(value)
        library = kinds.plain_library_of(kind)
        if library == "numpy" and hasattr(value, "tolist"):
            return self.cell(value.tolist())
        if library:
            return one_line(repr(value))
        if "_member_map_" in kinds.class_fields(kind) or kind is types.FunctionType:
            return describe(value).partition("\x01")[0]
        if base := kinds.first_base(value, kinds.SCALARS):
            return repr(base.__getnewargs__(value)[0])
        if not kinds.first_base(value, kinds.CONTAINERS) and not kinds.has_own_fields(kind):
            return f"\x03{kinds.name_of(kind)}"
        if id(value) not in self.numbers:
            self.numbers[id(value)] = len(self.objects)
            self.objects.append(value)
        return f"\x05{self.numbers[id(value)]}"

    def contents(self, value: Any) -> Iterator[str]:
        name, base = kinds.name_of(type(value)), kinds.first_base(value, SHAPES)
        if base:
            yield f"\x04{SHAPES[base]} {name}"
            items = base.__iter__(value)
            # A set's own order may depend on addresses, and it is shown in the report.
            yield from map(
                self.cell, sorted(items, key=describe) if SHAPES[base] == "set" else items
            )
        elif base := kinds.first_base(value, (OrderedDict, dict)):
            yield f"\x04entries {name}"
            yield from (self.cell(part) for entry in base.items(value) for part in entry)
        else:
            yield f"\x04fields {name}"
            for field, content in kinds.fields_of(value, kinds.slots_of(type(value))):
                yield from (one_line(field), self.cell(content))

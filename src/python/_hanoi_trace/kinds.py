"""What kind of thing a value is. None of the user's code may run, so only `type` is asked."""

from __future__ import annotations

import sys
import types
from _weakref import ref as weak_reference
from collections import OrderedDict
from itertools import chain, count

from .files import lies_among_packages
from .log import one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

SCALARS = (int, float, str, bytes)
SLOT_TYPES = (types.GetSetDescriptorType, types.MemberDescriptorType)
# Their types write themselves briefly, with no address.
PLAIN_MODULES = ("datetime", "decimal", "fractions", "numpy", "pathlib")
STANDARD_LIBRARY = types.__file__[: -len("types.py")]
OUR_TURTLE = __file__[: -len("kinds.py")] + "headless_turtle"
IS_HEAP_TYPE = 0x200
MOST_CHECKED_KEYS = 20_000

IDENTITIES: dict[int, tuple[Callable[[], object], int]] = {}
NEW_IDENTITIES = count()


def of_type(kind: type, attribute: str) -> Any:
    return type.__dict__[attribute].__get__(kind)


def name_of(kind: type) -> str:
    return one_line(of_type(kind, "__name__"))


def first_base(value: object, bases: Iterable[Any]) -> Any:
    kind = type(value)
    for base in bases:
        if issubclass(kind, base):
            return base
    return None


def module_of(kind: type) -> str:
    module = of_type(kind, "__module__")
    return module if type(module) is str else ""


def is_installed(module: str) -> bool:
    """A student's own fractions.py does not count as installed."""
    loaded = sys.modules.get(module)
    file = vars(loaded).get("__file__") if type(loaded) is types.ModuleType else None
    if type(file) is not str:
        return module in sys.builtin_module_names
    return lies_among_packages(file) or file.startswith((STANDARD_LIBRARY, OUR_TURTLE))


def draws(value: object) -> bool:
    """Whether it is a turtle or its screen, which the drawing shows better than any name."""
    kind = type(value)
    return module_of(kind) == "turtle" and not issubclass(kind, tuple) and is_installed("turtle")


def plain_library_of(kind: type) -> str | None:
    """The one of PLAIN_MODULES that defines a type."""
    name = module_of(kind).partition(".")[0]
    return name if name in PLAIN_MODULES and is_installed(name) else None


def has_own_fields(kind: type) -> bool:
    """The fields of a library's class are private to it, and are not shown."""
    if kind is types.SimpleNamespace:
        return True
    return bool(of_type(kind, "__flags__") & IS_HEAP_TYPE) and not is_installed(module_of(kind))


def is_enum(kind: type) -> bool:
    return "_member_map_" in class_fields(kind)


def has_own_indexing(kind: type) -> bool:
    """Whether `value[index]` runs code that is written in Python."""
    method = class_fields(kind).get("__getitem__")
    built_in = (types.WrapperDescriptorType, types.MethodDescriptorType)
    return method is not None and first_base(method, built_in) is None


def is_frozen_dataclass(kind: type) -> bool:
    options = class_fields(kind).get("__dataclass_params__")
    return module_of(type(options)) == "dataclasses" and bool(options.frozen)  # type: ignore[union-attr]


def class_fields(kind: type) -> dict[str, Any]:
    bases = reversed(of_type(kind, "__mro__")[:-1])
    return {name: field for base in bases for name, field in of_type(base, "__dict__").items()}


def slots_of(kind: type) -> list[tuple[str, Any]]:
    """What gives its objects' fields: `__dict__`, and those that `__slots__` names."""
    fields = class_fields(kind)
    slots = [
        (name, slot)
        for name, slot in fields.items()
        if (name == "__dict__" and first_base(slot, SLOT_TYPES))
        or (type(slot) is types.MemberDescriptorType and not is_private(name, slot))
    ]
    # Python sorts the slots, but their declared order is the one that a reader knows.
    declared = fields.get("__slots__")
    if type(declared) is tuple or type(declared) is list:
        slots.sort(key=lambda slot: declared.index(slot[0]) if slot[0] in declared else -1)
    return slots


def is_private(name: str, slot: types.MemberDescriptorType) -> bool:
    """A user's subclass of `Turtle` shows only the fields that it adds."""
    return name.startswith("__") or module_of(slot.__objclass__).startswith(f"{__package__}.")


def fields_of(value: object, slots: list[tuple[str, Any]]) -> Iterator[tuple[str, Any]]:
    for name, slot in slots:
        if name == "__dict__":
            yield from (field for field in dict.items(slot.__get__(value)) if type(field[0]) is str)
        else:
            try:
                yield name, slot.__get__(value)
            except AttributeError:  # It is not set yet.
                pass


def has_builtin_hash(value: Any) -> bool:
    kind = type(value)
    if kind is tuple:
        return all(map(has_builtin_hash, value))
    return value is None or kind is bool or any(kind is scalar for scalar in SCALARS)


def have_builtin_hashes(values: list[Any]) -> bool:
    """The usual keys are told with no call of ours for each."""
    types_of_values = {*map(id, map(type, values))}
    if types_of_values == {id(tuple)}:
        return have_builtin_hashes([*chain.from_iterable(values)])
    return types_of_values <= {*map(id, SCALARS)} or all(map(has_builtin_hash, values))


def entries_of(value: Any) -> Iterable[tuple[Any, Any]] | None:
    """Gives a dict's entries in order, or None if finding that order would run the user's code."""
    if not issubclass(type(value), OrderedDict):
        return dict.items(value)
    # It keeps an order of its own, and finds each item by the key's hash.
    if dict.__len__(value) > MOST_CHECKED_KEYS or not have_builtin_hashes([*dict.keys(value)]):
        return None
    return OrderedDict.items(value)


def identity_of(value: object) -> int:
    """Python gives a new object the `id` of a dead one. None is kept alive to prevent that."""
    known, identity = IDENTITIES.get(id(value), (None, 0))
    if known is None or known() is None:
        identity = next(NEW_IDENTITIES)
        try:
            IDENTITIES[id(value)] = weak_reference(value), identity
        except TypeError:  # It takes no weak reference, so it counts as alive for good.
            IDENTITIES[id(value)] = object, identity
    return identity

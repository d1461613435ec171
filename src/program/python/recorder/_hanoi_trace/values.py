"""Values as text. None of the user's code may run here, so types are asked only through `type`."""

from __future__ import annotations

import sys
import types
from _weakref import ref as weak_reference
from collections import Counter, OrderedDict, defaultdict, deque
from itertools import count, islice

from .log import one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

ROOM = 200  # The characters that are shown. Rust cuts what goes beyond them.
MOST_NESTING = 16
SHORT_INT = 10**ROOM
SCALARS = (int, float, str, bytes)
BRACKETS = {list: "[]", tuple: "()", dict: "{}", set: "{}", frozenset: "{}", deque: "[]"}
# Their types write themselves briefly, with no address.
PLAIN_MODULES = ("datetime", "decimal", "fractions", "numpy", "pathlib")
STANDARD_LIBRARY = types.__file__[: -len("types.py")]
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


def describe(value: Any) -> str:
    if type(value) is int and -SHORT_INT < value < SHORT_INT:
        return repr(value)
    try:
        return written(value, ROOM, ())
    except Exception:  # Another thread has changed it, say. No error of ours may reach the program.
        return "…"


def written(value: Any, room: int, around: tuple[int, ...]) -> str:
    """As Python writes it, as far as `room` reaches. `around` has the containers that hold it."""
    kind = type(value)
    if value is None or kind is float or kind is bool or kind is range or kind is complex:
        return repr(value)
    if kind is str or kind is bytes or kind is bytearray:
        return repr(value[: ROOM + 1])
    if kind is int:
        return digits(value)
    base = first_base(value, BRACKETS)
    if base is None:
        return written_object(value, room, around)
    if id(value) in around or len(around) > MOST_NESTING:
        return "...".join(BRACKETS[base])
    return written_container(value, base, room, (*around, id(value)))


def digits(number: int) -> str:
    """Only the first are worked out, since all of them take quadratic time."""
    length = number.bit_length() * 30103 // 100000
    if length <= ROOM:
        return repr(number)
    if length > 100 * ROOM:
        return f"<int of about {length:,} digits>"
    return "-" * (number < 0) + repr(abs(number) // 10 ** (length - ROOM - 1))


def joined(parts: Iterable[str], room: int) -> str:
    text = ""
    for part in parts:
        text += ", " + part
        if len(text) > 2 * room:
            return text[2:] + ", …"
    return text[2:]


def written_container(value: Any, base: Any, room: int, around: tuple[int, ...]) -> str:
    kind, length = type(value), base.__len__(value)
    name = name_of(kind)
    items: Iterable[Any] = dict.items(value) if base is dict else base.__iter__(value)
    if kind is Counter and length <= ROOM and all(type(times) is int for _, times in items):
        items = value.most_common()
    elif issubclass(kind, OrderedDict):
        # It keeps an order of its own, and finds each item by the key's hash.
        if length > 100 * ROOM or not all(map(has_builtin_hash, dict.keys(value))):
            return f"{name}({{…}})"
        items = OrderedDict.items(value)
    parts: Iterable[str] = (written(item, room, around) for item in items)
    if base is dict:
        parts = (f"{written(k, room, around)}: {written(v, room, around)}" for k, v in items)
    elif base is set or base is frozenset:
        parts = in_a_fixed_order(list(islice(items, ROOM // 2)), room, around)
    elif base is tuple and type(names := class_fields(kind).get("_fields")) is tuple:
        return f"{name}({joined(map('{}={}'.format, names, parts), room)})"
    inside = joined(parts, room) + "," * (base is tuple and length == 1)
    text = inside.join(BRACKETS[base])
    if kind is defaultdict:
        return f"{name}({written(value.default_factory, room, around)}, {text})"
    if length == 0 and (base is set or base is frozenset):
        return f"{name}()"
    return text if kind is base and base not in (frozenset, deque) else f"{name}({text})"


def has_builtin_hash(value: Any) -> bool:
    kind = type(value)
    if kind is tuple:
        return all(map(has_builtin_hash, value))
    return value is None or kind is bool or any(kind is scalar for scalar in SCALARS)


def in_a_fixed_order(items: list[Any], room: int, around: tuple[int, ...]) -> list[str]:
    """A set's own order may depend on addresses."""
    if all(type(item) is int for item in items):
        return [digits(item) for item in sorted(items)]
    return sorted(written(item, room, around) for item in items)


def written_object(value: Any, room: int, around: tuple[int, ...]) -> str:
    kind = type(value)
    name = name_of(kind)
    if issubclass(kind, type):
        return one_line(type.__repr__(value))
    if kind is types.FunctionType or kind is types.BuiltinFunctionType:
        return f"<function {one_line(value.__name__)}>"
    library = library_of(kind)
    if library and (text := written_by_library(value, library, name)):
        return text
    fields = dict(islice(fields_of(value), ROOM))
    if type(fields.get("_name_")) is str:  # A member of an enum.
        return f"{name}.{one_line(fields['_name_'])}"
    base = first_base(value, SCALARS)
    if base is not None:
        return written(base.__getnewargs__(value)[0], room, around)
    plain = (f"{key}={written(it, room, around)}" for key, it in fields.items() if is_plain(it))
    inside = one_line(joined(plain, room))
    return f"{name}({inside})" if inside else f"\x01{name}\x02{identity_of(value)}\x01"


def library_of(kind: type) -> str | None:
    """The one of PLAIN_MODULES that defines a type. A student's own fractions.py is none."""
    module = of_type(kind, "__module__")
    name = module.partition(".")[0] if type(module) is str else ""
    if name not in PLAIN_MODULES or name not in sys.modules:
        return None
    file = vars(sys.modules[name]).get("__file__") or ""
    return name if "-packages" in file or file.startswith(STANDARD_LIBRARY) else None


def written_by_library(value: Any, library: str, name: str) -> str | None:
    """None if its `repr` would run the user's code."""
    if library == "fractions":
        return f"{name}({digits(value.numerator)}, {digits(value.denominator)})"
    zone = getattr(value, "tzinfo", None)
    holds_objects = library == "numpy" and getattr(getattr(value, "dtype", None), "hasobject", True)
    if holds_objects or zone is not None and library_of(type(zone)) is None:
        return None
    return " ".join(repr(value)[: 100 * ROOM].split())


def class_fields(kind: type) -> dict[str, Any]:
    bases = reversed(of_type(kind, "__mro__")[:-1])
    return {name: field for base in bases for name, field in of_type(base, "__dict__").items()}


def fields_of(value: object) -> Iterator[tuple[str, Any]]:
    for name, slot in class_fields(type(value)).items():
        if name == "__dict__" and first_base(slot, SLOT_TYPES):
            yield from (field for field in dict.items(slot.__get__(value)) if type(field[0]) is str)
        elif type(slot) is types.MemberDescriptorType and not name.startswith("__"):
            try:
                yield name, slot.__get__(value)
            except AttributeError:  # It is not set yet.
                pass


SLOT_TYPES = (types.GetSetDescriptorType, types.MemberDescriptorType)


def is_plain(value: object) -> bool:
    """Whether it is data, and not a link to other objects. A container is as its first item is."""
    for _ in range(MOST_NESTING):
        base = first_base(value, BRACKETS)
        if base is None:
            break
        value = next(iter(dict.values(value)) if base is dict else base.__iter__(value), None)  # type: ignore[arg-type]
    return first_base(value, SCALARS) is not None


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


def describe_exception(error: BaseException) -> str:
    try:
        message = message_of(error)
    except Exception:
        message = "…"
    name = name_of(type(error))
    return f"{name}: {one_line(message)}" if message else name


def message_of(error: BaseException) -> str:
    kind, arguments = type(error), BaseException.__dict__["args"].__get__(error)
    if len(arguments) == 1 and type(arguments[0]) is str and not issubclass(kind, KeyError):
        return arguments[0][: ROOM + 1]
    writes_itself = type(class_fields(kind)["__str__"]) is types.WrapperDescriptorType
    has_details = issubclass(kind, (OSError, UnicodeError, SyntaxError))
    if writes_itself and has_details and all(map(has_builtin_hash, arguments)):
        return str(error)
    return joined(map(describe, arguments), ROOM)

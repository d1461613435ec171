"""Values as text, with the letters and marks that docs/recorders.md describes."""

from __future__ import annotations

import sys
import types
from collections import Counter, defaultdict, deque
from itertools import islice

from .kinds import (
    SCALARS,
    class_fields,
    entries_of,
    fields_of,
    first_base,
    has_builtin_hash,
    has_own_fields,
    identity_of,
    is_enum,
    is_frozen_dataclass,
    name_of,
    plain_library_of,
    slots_of,
)
from .log import one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

ROOM = 200  # The characters that are shown. Rust cuts what goes beyond them.
MOST_NESTING = 16
SHORT_INT = 10**ROOM
BRACKETS = {list: "[]", tuple: "()", dict: "{}", set: "{}", frozenset: "{}", deque: "[]"}
LEFT_OUT = "\x01\x03\x01"
# Types are looked up by their `id`, since hashing one may run its metaclass.
KIND_LETTERS = {
    **{id(type(None)): "n", id(bool): "b", id(int): "i", id(float): "f", id(str): "s"},
    **{id(kind): "v" for kind in (*BRACKETS, bytes)},
    **{id(kind): "o" for kind in (types.FunctionType, types.BuiltinFunctionType)},
}


def digest_mark(digest: int) -> str:
    return f"\x01\x03{digest}\x01"


def is_opaque(text: str) -> bool:
    """Whether a text names an object that it does not look into."""
    return "\x02" in text


def describe(value: Any) -> str:
    """Gives the letter for a value's kind, and then its text. Plain digits need no letter."""
    if type(value) is int and -SHORT_INT < value < SHORT_INT:
        return repr(value)
    if type(value) is str and len(value) <= ROOM:
        return f"s{value!r}"
    return (KIND_LETTERS.get(id(type(value))) or letter_of_other_type(value)) + text_of(value)


def letter_of_other_type(value: object) -> str:
    kind = type(value)
    if base := first_base(value, SCALARS):
        return "v" if is_enum(kind) else KIND_LETTERS[id(base)]
    if plain_library_of(kind) == "numpy" and issubclass(kind, sys.modules["numpy"].integer):
        return "i"
    return "o" if issubclass(kind, type) else "v"


def text_of(value: object) -> str:
    try:
        return written(value, ROOM, ())
    except Exception:  # Another thread has changed it, say. No error of ours may reach the program.
        return "…" + LEFT_OUT


def written(value: Any, room: int, around: tuple[int, ...]) -> str:
    """As Python writes it, as far as `room` reaches. `around` has the containers that hold it."""
    kind = type(value)
    if value is None or kind is float or kind is bool or kind is range or kind is complex:
        return repr(value)
    if kind is str or kind is bytes or kind is bytearray:
        if len(value) <= ROOM:
            return repr(value)
        return repr(value[: ROOM + 1]) + digest_mark(
            hash(bytes(value) if kind is bytearray else value)
        )
    if kind is int:
        return digits(value)
    base = first_base(value, BRACKETS)
    if base is None:
        return written_object(value, room, around)
    if id(value) in around or len(around) > MOST_NESTING:
        return "...".join(BRACKETS[base]) + LEFT_OUT
    return written_container(value, base, room, (*around, id(value)))


def digits(number: int) -> str:
    """Only the first are worked out, since all of them take quadratic time."""
    length = number.bit_length() * 30103 // 100000
    if length <= ROOM:
        return repr(number)
    if length > 100 * ROOM:
        return f"<int of about {length:,} digits>" + digest_mark(hash(number))
    start = repr(abs(number) // 10 ** (length - ROOM - 1))
    return "-" * (number < 0) + start + digest_mark(hash(number))


def joined(parts: Iterable[str], room: int) -> str:
    text = ""
    for part in parts:
        text += ", " + part
        if len(text) > 2 * room:
            return text[2:] + ", …" + LEFT_OUT
    return text[2:]


def written_container(value: Any, base: Any, room: int, around: tuple[int, ...]) -> str:
    kind, length = type(value), base.__len__(value)
    name = name_of(kind)
    items: Any = entries_of(value) if base is dict else base.__iter__(value)
    if items is None:
        return f"{name}({{…}}){LEFT_OUT}"
    if kind is Counter and length <= ROOM and all(type(times) is int for _, times in items):
        items = value.most_common()
    parts: Iterable[str] = (written(item, room, around) for item in items)
    if base is dict:
        parts = (f"{written(k, room, around)}: {written(v, room, around)}" for k, v in items)
    elif base is set or base is frozenset:
        parts = in_a_fixed_order(list(islice(items, ROOM // 2)), room, around)
    elif base is tuple and type(names := class_fields(kind).get("_fields")) is tuple:
        return f"{name}({joined(map('{}={}'.format, names, parts), room)})"
    inside = joined(parts, room) + "," * (base is tuple and length == 1)
    inside += LEFT_OUT * (length > ROOM // 2)
    text = inside.join(BRACKETS[base])
    if kind is defaultdict:
        return f"{name}({written(value.default_factory, room, around)}, {text})"
    if length == 0 and (base is set or base is frozenset):
        return f"{name}()"
    return text if kind is base and base not in (frozenset, deque) else f"{name}({text})"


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
        has_state = kind is not types.FunctionType or value.__closure__ or value.__defaults__
        mark = digest_mark(identity_of(value) if has_state else id(value.__code__))
        return f"<function {one_line(value.__name__)}>{mark}"
    library = plain_library_of(kind)
    if library and (text := written_by_library(value, library, name)):
        return text
    fields = dict(islice(fields_of(value, slots_of(kind)), ROOM))
    if type(fields.get("_name_")) is str:  # A member of an enum.
        return f"{name}.{one_line(fields['_name_'])}"
    base = first_base(value, SCALARS)
    if base is not None:
        return written(base.__getnewargs__(value)[0], room, around)
    shown = {key: it for key, it in fields.items() if is_plain(it)}
    # An empty container may be meant for links, so it is shown only where nothing else is.
    shown = shown or {key: it for key, it in fields.items() if is_empty(it)}
    parts = (f"{one_line(key)}={written(it, room, around)}" for key, it in shown.items())
    inside = joined(parts, room) if has_own_fields(kind) else ""
    if inside and is_frozen_dataclass(kind):
        return f"{name}({inside})" + LEFT_OUT * (len(shown) < len(fields))
    if inside:
        return f"\x01\x02{identity_of(value)}\x01{name}({inside})"
    return f"\x01{name}\x02{identity_of(value)}\x01"


def written_by_library(value: Any, library: str, name: str) -> str | None:
    """None if its `repr` would run the user's code."""
    if library == "fractions":
        return f"{name}({digits(value.numerator)}, {digits(value.denominator)})"
    zone = getattr(value, "tzinfo", None)
    holds_objects = library == "numpy" and getattr(getattr(value, "dtype", None), "hasobject", True)
    if holds_objects or zone is not None and plain_library_of(type(zone)) is None:
        return None
    # numpy rounds, and leaves out the middle of a long array.
    return " ".join(repr(value)[: 100 * ROOM].split()) + LEFT_OUT * (name == "ndarray")


def is_plain(value: object) -> bool:
    """Whether it is data, and not a link to other objects. A container is as its first item is."""
    for _ in range(MOST_NESTING):
        base = first_base(value, BRACKETS)
        if base is None:
            break
        value = next(iter(dict.values(value)) if base is dict else base.__iter__(value), None)  # type: ignore[arg-type]
    return first_base(value, SCALARS) is not None or is_member_of_enum(value)


def is_member_of_enum(value: object) -> bool:
    """An enum has a metaclass, so most classes are spared the search of their fields."""
    return type(type(value)) is not type and is_enum(type(value))


def is_empty(value: object) -> bool:
    base = first_base(value, BRACKETS)
    return base is not None and base.__len__(value) == 0


def describe_exception(error: BaseException) -> str:
    try:
        message = message_of(error)
    except Exception:
        message = "…"
    name = name_of(type(error))
    return f"{name}: {message}" if message else name


def message_of(error: BaseException) -> str:
    kind, arguments = type(error), BaseException.__dict__["args"].__get__(error)
    if len(arguments) == 1 and type(arguments[0]) is str and not issubclass(kind, KeyError):
        return one_line(arguments[0][: ROOM + 1])
    writes_itself = type(class_fields(kind)["__str__"]) is types.WrapperDescriptorType
    has_details = issubclass(kind, (OSError, UnicodeError, SyntaxError))
    if writes_itself and has_details and all(map(has_builtin_hash, arguments)):
        return one_line(str(error))
    return joined(map(text_of, arguments), ROOM)

"""The ways in which a program gives a colour."""

from __future__ import annotations

from .color_names import NAMED_COLORS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

HEX_DIGITS = set("0123456789abcdef")


class TurtleGraphicsError(Exception):
    """A turtle was given something that it cannot use."""


def as_hex(color: str) -> str:
    """Gives `#rrggbb`. The empty colour is transparent, and stays empty."""
    name = color.lower().replace(" ", "").replace("grey", "gray")
    if name in NAMED_COLORS:
        return NAMED_COLORS[name]
    digits = color[1:].lower()
    if color[:1] == "#" and len(digits) in (3, 6, 9, 12) and HEX_DIGITS.issuperset(digits):
        length = len(digits) // 3
        parts = (digits[start : start + length] for start in (0, length, 2 * length))
        return "#" + "".join((2 * part)[:2] for part in parts)
    if color:
        raise TurtleGraphicsError(f"bad color string: {color}")
    return color


def from_arguments(arguments: Any, full: float) -> str:
    """Takes a name, a triple or three numbers, of which `full` is the brightest."""
    color = arguments[0] if len(arguments) == 1 else arguments
    if isinstance(color, str):
        as_hex(color)
        return color
    try:
        red, green, blue = color
    except (TypeError, ValueError):
        raise TurtleGraphicsError(f"bad color arguments: {color}") from None
    parts = [round(255.0 * part) if full == 1 else part for part in (red, green, blue)]
    if not all(0 <= part <= 255 for part in parts):
        raise TurtleGraphicsError(f"bad color sequence: {color}")
    return "#%02x%02x%02x" % tuple(parts)  # noqa: UP031 (A float must raise the usual TypeError.)


def as_answer(color: str, full: float) -> str | tuple[float, ...]:
    """A name stays as it was given, and any other colour becomes a triple."""
    if not color.startswith("#"):
        return color
    return tuple(part * full / 255 for part in bytes.fromhex(as_hex(color)[1:]))

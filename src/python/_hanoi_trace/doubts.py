"""Telling when a submission's failure may come from the way in which it is loaded or confined."""

from __future__ import annotations

import dis
import errno
import sys
import types

# The sandbox forbids these, and an old kernel's forbids moving a file to another folder too.
REFUSALS = (errno.EACCES, errno.EPERM, errno.EXDEV)
ANY_NAME = "*"


def doubt_about(error: BaseException) -> str | None:
    """Why this exception may not happen on the student's own machine."""
    if isinstance(error, ModuleNotFoundError):
        return (
            f"it imports {error.name}, which is neither among its files nor installed here; "
            "provide that, or mark it by hand"
        )
    if isinstance(error, OSError) and error.errno in REFUSALS:
        cause = f"{type(error).__name__}: {error.strerror}"
        return f"{cause}, which may come from the sandbox; mark it by hand"
    if isinstance(error, getattr(sys.modules.get("_tkinter"), "TclError", ())):
        return "it opens a window, and marking has no screen; mark it by hand"
    return None


def doubt_at(
    entry: types.TracebackType, error: BaseException, suspects: dict[str, str]
) -> str | None:
    """The doubt about a global variable that the failing line uses. `suspects` has them by name."""
    frame = entry.tb_frame
    names = names_on_line(frame.f_code, entry.tb_lineno)
    if isinstance(error, RecursionError):  # It can come on any line.
        return None
    if isinstance(error, NameError):
        names = [*(name for name in names if name not in frame.f_globals), ANY_NAME]
    else:
        names = [name for name in names if name in frame.f_globals]
    return next((suspects[name] for name in names if name in suspects), None)


def names_on_line(code: types.CodeType, line: int) -> list[str]:
    """Returns the names of the globals and attributes that this line's instructions use."""
    line_starts, current, names = dict(dis.findlinestarts(code)), None, []
    for instruction in dis.get_instructions(code):
        current = line_starts.get(instruction.offset, current)
        if current == line and instruction.opcode in dis.hasname:
            names.append(instruction.argval)
    return names

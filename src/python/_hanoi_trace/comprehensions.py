"""The variables of a comprehension, which Python keeps apart from those of its function."""

from __future__ import annotations

import types

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from dis import Instruction
    from typing import Any

CODE_NAMES = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")
# This follows the name of a variable if its function has one of the same name.
SUFFIX = " (in the comprehension)"


class Comprehensions:
    """Those of one function. Each has its own frame, unless Python 3.12 or later inlines it."""

    def __init__(self, code: types.CodeType, instructions: list[Instruction]) -> None:
        self.with_frames = {id(it) for it in codes_within(code)}
        # The variable of each inlined one, and the offsets at which it hides the function's own.
        self.inlined: list[tuple[str, range]] = []
        for place, instruction in enumerate(instructions):
            if instruction.opname == "LOAD_FAST_AND_CLEAR":
                loops = (it.argval for it in instructions[place:] if it.opname == "FOR_ITER")
                self.inlined.append((instruction.argval, range(instruction.offset, next(loops, 0))))
        stores = (it for it in instructions if it.opname.startswith(("STORE_FAST", "STORE_DEREF")))
        self.assigned_outside = {
            name
            for it in (stores if self.inlined else ())
            for name in (it.argval if type(it.argval) is tuple else [it.argval])
            if not is_in_a_comprehension(it, instructions)
        }

    def apart(
        self, frame: Any, callee: object, variables: Mapping[str, Any], earlier: dict[str, Any]
    ) -> tuple[Mapping[str, Any], dict[str, Any]]:
        """Gives a frame's own variables, and those of the comprehensions that it is in.

        `earlier` is kept for each frame, and has the parameters that a comprehension may hide.
        """
        inner: dict[str, Any] = {}
        for between in self.frames_between(frame, callee):
            inner.update(own_variables(between))
        if not self.inlined:
            return variables, inner
        hidden = [name for name, offsets in self.inlined if frame.f_lasti in offsets]
        own = {name: value for name, value in variables.items() if name not in hidden}
        inner.update((name, variables[name]) for name in hidden if name in variables)
        for name, _ in self.inlined:
            if name in own and name not in self.assigned_outside:
                earlier[name] = own[name]
        return {**earlier, **own}, inner

    def frames_between(self, frame: object, callee: object) -> list[types.FrameType]:
        """Gives those through which a frame has made a call, the outermost first."""
        frames = []
        inner = getattr(callee, "f_back", None) if self.with_frames else None
        while inner is not None and inner is not frame:
            if id(inner.f_code) in self.with_frames:
                frames.append(inner)
            inner = inner.f_back
        return frames[::-1]


def own_variables(frame: types.FrameType) -> dict[str, Any]:
    code, variables = frame.f_code, frame.f_locals
    names = [it for it in code.co_varnames + code.co_cellvars if it.isidentifier()]
    own = {name: variables[name] for name in names if name in variables}
    # A copy of the variables would keep their values alive.
    if type(variables) is dict:
        variables.clear()
    return own


def codes_within(code: types.CodeType) -> list[types.CodeType]:
    inner = [it for it in code.co_consts if type(it) is types.CodeType and it.co_name in CODE_NAMES]
    return inner + [nested for it in inner for nested in codes_within(it)]


def is_in_a_comprehension(instruction: Any, instructions: list[Any]) -> bool:
    """The instruction that sets a variable aside has the place of its whole comprehension."""
    line, _, column, _ = (it or 0 for it in instruction.positions)
    for it in instructions:
        if it.opname == "LOAD_FAST_AND_CLEAR":
            first_line, last_line, start, end = (number or 0 for number in it.positions)
            if (first_line, start) <= (line, column) <= (last_line, end):
                return True
    return False

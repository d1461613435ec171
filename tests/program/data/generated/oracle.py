"""A tracer that shares nothing with the product. It prints what the calls of main.py do."""

from __future__ import annotations

import json
import sys
from types import FrameType
from typing import Any

calls: list[dict[str, Any]] = []
stack: list[tuple[FrameType, dict[str, Any], list[int]]] = []


class Row(list):  # type: ignore[type-arg]
    """Notes each cell that is read, for every call on the stack that was given this row."""

    def __getitem__(self, index: Any) -> Any:
        places = range(len(self))[index]
        self.note(list(places) if isinstance(index, slice) else [places])
        item = super().__getitem__(index)
        return Row(item) if isinstance(index, slice) else item

    def __iter__(self) -> Any:
        self.note(list(range(len(self))))
        return super().__iter__()

    def note(self, places: list[int]) -> None:
        for _, call, row in stack:
            if row is self:
                call["reads"] += places


def variables(frame: FrameType) -> list[str]:
    return [f"{name} = {value!r}" for name, value in frame.f_locals.items()]


def trace(frame: FrameType, event: str, result: object) -> Any:
    if frame.f_code.co_filename != "main.py" or not frame.f_code.co_name.startswith("case"):
        return None
    if event == "call":
        row = next(it for it in frame.f_locals.values() if isinstance(it, Row))
        call = {"function": frame.f_code.co_name, "before": list.copy(row), "reads": []}
        call["caller"] = stack[-1][1]["index"] if stack else None
        call["index"] = len(calls)
        calls.append(call)
        stack.append((frame, call, row))
        call["frames"] = [variables(it) for it, _, _ in stack]
    elif event == "return":
        _, call, row = stack.pop()
        call.update(after=list.copy(row), result=repr(result))
    return trace


with open("main.py", encoding="utf-8") as file:
    code = compile(file.read(), "main.py", "exec")
sys.settrace(trace)
exec(code, {"list": Row})
sys.settrace(None)
print(json.dumps(calls))

"""Logging the variables of each frame, and the shared ones."""

from __future__ import annotations

import types
from _thread import allocate_lock
from time import monotonic

from . import kinds
from .comprehensions import SUFFIX
from .functions import Function, Functions
from .heap import Heap, Seen
from .log import Log
from .settings import Settings
from .write_back import LOCALS_ARE_A_COPY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping, Sequence
    from typing import Any

    from .heap import Found

NOT_DATA = (
    *(types.FunctionType, types.BuiltinFunctionType, types.MethodType, types.ModuleType, type),
    *(property, staticmethod, classmethod, *kinds.SLOT_TYPES),
)
UNSET: Any = object()


class DataLogger:
    """Logs the shared variables, and keeps the limits on data for all threads."""

    def __init__(self, log: Log, functions: Functions, settings: Settings) -> None:
        self.log, self.functions, self.settings = log, functions, settings
        self.heap = Heap(log, settings.most_items)
        self.lock = allocate_lock()
        self.spare_steps = settings.most_other_steps
        self.shared_record = ""
        self.shared_objects: list[Seen] = []
        self.seconds = self.seconds_told = 0.0

    def has_room_for(self, function: Function) -> bool:
        if function.may_be_shown():
            return function.starts <= self.settings.most_data_calls
        return function.starts <= self.settings.most_helper_data_calls

    def has_spare_step(self) -> bool:
        """Prints and exceptions have a limit of their own, since a call may have any number."""
        self.spare_steps -= 1
        return self.spare_steps >= 0

    def report_shared(self, thread: str, enclosing: dict[str, Any], names: set[str]) -> list[Found]:
        """Gives the objects of those that the running function names, and those of the rest."""
        named: Found = []
        others: Found = []
        record = "shared"
        for name, value in {**dict(self.globals()), **enclosing}.items():
            is_named = name.rpartition(".")[2] in names
            record += f"\t{name}\t{self.heap.cell(value, named if is_named else others)}"
        if record != self.shared_record:
            self.log.write(thread, record)
        self.shared_record, self.shared_objects = record, [seen for seen, _ in named + others]
        return [named, others]

    def globals(self) -> Iterator[tuple[str, Any]]:
        """Gives the globals of the user's files, and the fields of their classes."""
        taken: dict[str, Any] = {}
        for variables in self.functions.modules.values():
            for name, value in [*variables.items()]:
                if type(name) is not str or name[:2] == "__":
                    continue
                if not issubclass(type(value), NOT_DATA):
                    if self.settings.shares_only_named and name not in self.functions.names:
                        continue
                    if kinds.module_of(type(value)) in ("__future__", "typing") or kinds.draws(
                        value
                    ):
                        continue
                    if name.isidentifier() and taken.setdefault(name, value) is value:
                        yield name, value
                    elif name.isidentifier():
                        yield f"{variables.get('__name__')}.{name}", value
                elif is_a_class(value) and kinds.module_of(value) == variables.get("__name__"):
                    yield from class_variables(name, value, self.functions.names)

    def count_time(self, seconds: float) -> None:
        """The time spent on data does not count toward the program's timeout."""
        self.seconds += seconds
        if self.seconds > self.seconds_told + 0.2:
            self.seconds_told = self.seconds
            self.log.tell_own_time(self.seconds)


def is_a_class(value: Any) -> bool:
    """An enum's members are no variables."""
    return issubclass(type(value), type) and not kinds.is_enum(value)


def class_variables(class_name: str, kind: type, used: set[str]) -> Iterator[tuple[str, Any]]:
    """Python adds private fields of its own, so such a one counts only if a function uses it."""
    for name, value in [*kinds.of_type(kind, "__dict__").items()]:
        is_the_users = name[0] != "_" or name in used and not name.endswith("__")
        if is_the_users and name.isidentifier() and not issubclass(type(value), NOT_DATA):
            yield f"{class_name}.{name}", value


class Frames:
    """The frames of one thread. One that waits cannot change its variables, so it is read once."""

    def __init__(self, data: DataLogger, thread: str) -> None:
        self.data, self.thread = data, thread
        # By depth, the parameters that a comprehension's variable may hide.
        self.hidden: dict[int, dict[str, Any]] = {}
        # How many frames, from the outermost, have not run since they were logged.
        self.waiting = 0
        # The objects of those waiting frames, each with the depth of its outermost holder.
        self.held: list[tuple[int, Seen, Any]] = []
        # These two only keep each `Seen` alive between steps, so that its identity stays the same.
        # They have the objects of each running frame, and those of the last result.
        self.earlier: list[list[Seen]] = []
        self.returned: list[Seen] = []
        self.constant_parameters: dict[int, dict[str, Any]] = {}  # By the depth of their frame.

    def leave(self, depth: int) -> None:
        """The frame at this depth has ended, so its caller runs again."""
        del self.earlier[depth - 1 :]
        self.constant_parameters.pop(depth, None)
        self.waiting = min(self.waiting, max(0, depth - 2))
        self.hidden.pop(depth, None)
        while self.held and self.held[-1][0] > self.waiting:
            self.held.pop()[1].is_held_by_a_frame = False

    def report(
        self,
        stack: Sequence[tuple[Any, Function, str, bool]],
        traced: types.FrameType | None,
        result: object = None,
    ) -> None:
        """Logs the data for the next step. `traced` is the frame that Python is reporting on."""
        data = self.data
        if data.log.is_a_quarter_full() or not data.lock.acquire(False):
            return
        started = monotonic()
        # What the last call returned stays known until this step has found it again.
        last_returned = self.returned
        try:
            if data.functions.files.may_finalise:
                data.heap.stop_pinning()
            data.heap.report(self.thread, self.groups(stack, traced, result))
        except Exception:  # Another thread has changed it, say. No error may reach the program.
            pass
        finally:
            del last_returned
            data.count_time(monotonic() - started)
            data.lock.release()

    def report_only_variables(self, stack: Sequence[tuple[Any, Function, str, bool]]) -> bool:
        """For a step before which no object has changed. Says whether this is enough."""
        (frame, function, _, _), data, heap = stack[-1], self.data, self.data.heap
        is_plain = not (function.holds_its_locals or function.comprehensions.inlined)
        if not (is_plain and heap.stays_when_read() and data.lock.acquire(False)):
            return False
        try:
            found = self.report_frame(len(stack), function, frame.f_locals, {}, None)
            if any(seen.step != heap.step for seen, _ in found):
                return False
            data.log.write(self.thread, "data")
            return True
        except Exception:  # No error may reach the program.
            return False
        finally:
            data.lock.release()

    def groups(
        self,
        stack: Sequence[tuple[Any, Function, str, bool]],
        traced: types.FrameType | None,
        result: object,
    ) -> Iterator[Found]:
        """The objects that the variables hold, those nearest to the running call first."""
        for depth in range(self.waiting + 1, len(stack) + 1):
            frame, function, _, _ = stack[depth - 1]
            variables = self.variables_of(depth, frame, function)
            returned = result if depth == len(stack) else None
            callee = stack[depth][0] if depth < len(stack) else None
            earlier = self.hidden.setdefault(depth, {})
            own, inner = function.comprehensions.apart(frame, callee, variables, earlier)
            found = self.report_frame(depth, function, own, inner, returned)
            enclosing = {
                name: variables[name]
                for name in function.code.co_freevars
                if is_data(name, variables)
            }
            if LOCALS_ARE_A_COPY and frame is not traced and not function.reads_its_locals:
                variables.clear()
            if depth < len(stack):
                self.hold(depth, found)
        named, others = self.data.report_shared(self.thread, enclosing, function.names)
        yield found + named
        step = self.data.heap.step
        for _, seen, value in reversed(self.held):
            if seen.step != step:
                yield [(seen, value)]
        yield others

    def variables_of(self, depth: int, frame: Any, function: Function) -> Any:
        """A frame that may hold its `locals()` is read only as it starts."""
        if not function.holds_its_locals:
            return frame.f_locals
        if getattr(frame, "f_trace", None) is None:
            self.constant_parameters[depth] = {
                name: value
                for name, value in frame.f_locals.items()
                if name in function.parameters and name not in function.assigned
            }
        return self.constant_parameters.get(depth, {})

    def report_frame(
        self,
        depth: int,
        function: Function,
        variables: Mapping[str, Any],
        of_comprehensions: Mapping[str, Any],
        result: object,
    ) -> Found:
        found: Found = []
        record = f"variables\t{depth}"
        for name in function.parameters:
            if (value := variables.get(name, UNSET)) is not UNSET:
                record += f"\t{name}\t{self.data.heap.cell(value, found)}"
        for name in function.other_locals:
            if is_data(name, variables):
                record += f"\t{name}\t{self.data.heap.cell(variables[name], found)}"
        for name, value in of_comprehensions.items():
            if is_data(name, of_comprehensions):
                record += f"\t{name}{SUFFIX * (name in variables)}"
                record += f"\t{self.data.heap.cell(value, found)}"
        self.earlier[depth - 1 : depth] = [[seen for seen, _ in found]]
        returned: Found = []
        if result is not None and type(result) is not int:
            record += f"\treturn\t{self.data.heap.cell(result, returned)}"
        self.returned = [seen for seen, _ in returned if seen.pinned is not None]
        found += returned
        self.data.log.write(self.thread, record)
        return found

    def hold(self, depth: int, found: Found) -> None:
        self.waiting = depth
        for seen, value in found:
            if not seen.is_held_by_a_frame:
                seen.is_held_by_a_frame = True
                self.held.append((depth, seen, value))


def is_data(name: str, variables: Mapping[str, Any]) -> bool:
    return name in variables and not issubclass(type(variables[name]), NOT_DATA)

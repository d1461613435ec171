"""Runs a Python program as it stands, and logs the calls of its own functions.

Usage: recorder.py PROGRAM [ARGUMENT...]. The environment holds the settings, and
docs/recorders.md describes the log. This is one file, on the standard library of Python 3.8.
"""

from __future__ import annotations

import sys

LOADED_BY_PYTHON = set(sys.modules)

# ruff: noqa: E402
import _signal  # type: ignore[import-not-found]
import atexit
import builtins
import dis
import functools
import gc
import io
import mmap
import os
import threading
import types
from _weakref import ref as weak_reference
from collections import Counter, defaultdict, deque
from itertools import islice

TYPE_CHECKING = False  # Importing typing would take longer than most traced runs.
if TYPE_CHECKING:
    import ast
    from collections.abc import Callable, Iterable, Iterator, Mapping
    from typing import Any, NoReturn

    TraceFunction = Callable[[types.FrameType, str, Any], Any]

sys.argv.pop(0)
MAIN_FILE = os.path.abspath(sys.argv[0])
FOLDER = os.path.dirname(os.path.realpath(MAIN_FILE))
OWN_FOLDER = os.path.dirname(__file__)
EXPRESSION = os.environ["HANOI_TRACE_EVAL"] or None
CHOSEN_NAMES = os.environ["HANOI_TRACE_FUNCTIONS"].split()
ONLY_COUNTS = os.environ["HANOI_TRACE_MODE"] == "count"
MOST_CALLS, MOST_DEPTH, MOST_HELPER_CALLS = map(int, os.environ["HANOI_TRACE_LIMITS"].split())


# The log


class Log:
    """A mapped file, so that every record survives a crash and none costs a write."""

    def __init__(self) -> None:
        with open(os.environ["HANOI_TRACE_LOG"], "r+b") as file:
            self.memory = mmap.mmap(file.fileno(), 0)
        self.output = os.dup(1)
        self.append = self.memory.write
        self.printed = "0"
        # Asking for the output's length takes a sixth of the time, and only these make it needed.
        self.has_other_writers = False

    def measure_output(self) -> None:
        try:
            self.printed = str(os.lseek(self.output, 0, 1))
        except OSError:  # The program has closed files that are not its own.
            pass

    def write(self, thread: object, record: str) -> None:
        if self.has_other_writers:
            self.measure_output()
        try:
            self.append(f"{thread}\t{self.printed}\t{record}\n".encode())
        except ValueError:  # It is full.
            stop()

    def close(self) -> None:
        self.append = len  # type: ignore[assignment]
        sys.settrace(None)


LOG = Log()


def stop() -> NoReturn:
    """Ends the program at a limit. The log shows which."""
    os._exit(1)


def refuse(problem: str) -> NoReturn:
    LOG.write(0, f"refuse\t{one_line(problem)}")
    os._exit(2)


def one_line(text: str) -> str:
    return (
        text.encode("utf-8", "replace")
        .decode()
        .replace("\t", "\\t")
        .replace("\n", "\\n")
        .replace("\0", "\\0")
    )


# Values as text. None of the user's code may run here, so types are asked only through `type`.

ROOM = 200
MOST_NESTING = 16
SHORT_INT = 10**ROOM
SCALARS = (int, float, str, bytes)
BRACKETS = {list: "[]", tuple: "()", dict: "{}", set: "{}", frozenset: "{}", deque: "[]"}
# Their types write themselves briefly, with no address.
PLAIN_MODULES = ("datetime", "decimal", "fractions", "numpy", "pathlib")
NUMBERED: dict[int, tuple[Callable[[], object], int]] = {}
NUMBERS_GIVEN: Counter[str] = Counter()


def of_type(kind: type, attribute: str) -> Any:
    return type.__dict__[attribute].__get__(kind)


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
        return cut(written(value, ROOM, ()))
    except RuntimeError:  # Another thread has changed it meanwhile.
        return "…"


def cut(text: str) -> str:
    return text if len(text) <= ROOM else text[: ROOM - 1] + "…"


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
        if len(text) > room + 2:
            break
    return text[2:]


def written_container(value: Any, base: Any, room: int, around: tuple[int, ...]) -> str:
    kind, length = type(value), base.__len__(value)
    name: str = of_type(kind, "__name__")
    items: Iterable[Any] = dict.items(value) if base is dict else base.__iter__(value)
    if kind is Counter and length <= ROOM and all(type(count) is int for _, count in items):
        items = value.most_common()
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


def in_a_fixed_order(items: list[Any], room: int, around: tuple[int, ...]) -> list[str]:
    """A set's own order may depend on addresses."""
    if all(type(item) is int for item in items):
        return [digits(item) for item in sorted(items)]
    return sorted(written(item, room, around) for item in items)


def written_object(value: Any, room: int, around: tuple[int, ...]) -> str:
    kind = type(value)
    name: str = of_type(kind, "__name__")
    if issubclass(kind, type):
        return type.__repr__(value)
    if kind is types.FunctionType or kind is types.BuiltinFunctionType:
        return f"<function {one_line(value.__name__)}>"
    module = of_type(kind, "__dict__").get("__module__") or getattr(kind, "__module__", "")
    is_plain_module = type(module) is str and module.partition(".")[0] in PLAIN_MODULES
    if is_plain_module and getattr(value, "dtype", None) != "O":
        return " ".join(repr(value).split())
    fields = dict(islice(fields_of(value), ROOM))
    if type(fields.get("_name_")) is str:  # A member of an enum.
        return f"{name}.{one_line(fields['_name_'])}"
    base = first_base(value, SCALARS)
    if base is not None:
        return written(base.__getnewargs__(value)[0], room, around)
    plain = (f"{key}={written(it, room, around)}" for key, it in fields.items() if is_plain(it))
    inside = one_line(joined(plain, room))
    return f"{name}({inside})" if inside else f"{name}#{number_of(value, name)}"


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


def number_of(value: object, type_name: str) -> int:
    """Objects are numbered as they are first seen. None is kept alive for that."""
    known, number = NUMBERED.get(id(value), (None, 0))
    if known is None or known() is None:
        NUMBERS_GIVEN[type_name] += 1
        number = NUMBERS_GIVEN[type_name]
        try:
            NUMBERED[id(value)] = weak_reference(value), number
        except TypeError:
            NUMBERED[id(value)] = object, number
    return number


def describe_exception(error: BaseException) -> str:
    arguments = BaseException.__dict__["args"].__get__(error)
    writes_itself = type(class_fields(type(error))["__str__"]) is types.WrapperDescriptorType
    if len(arguments) == 1 and type(arguments[0]) is str and not issubclass(type(error), KeyError):
        message = arguments[0][: ROOM + 1]
    elif writes_itself and issubclass(type(error), (OSError, UnicodeError, SyntaxError)):
        message = str(error)
    else:
        message = joined(map(describe, arguments), ROOM)
    name = of_type(type(error), "__name__")
    return cut(one_line(f"{name}: {message}" if message else name))


# The user's functions

IS_FUNCTION, HAS_VARARGS, HAS_KEYWORDS = 0x1, 0x4, 0x8  # Flags of a code object.


class Function:
    def __init__(self, code: types.CodeType, name: str) -> None:
        self.number = str(len(SEEN_CODE))
        names = list(code.co_varnames)
        named = code.co_argcount + code.co_kwonlyargcount
        self.varargs = names.pop(named) if code.co_flags & HAS_VARARGS else ""
        self.keywords = names.pop(named) if code.co_flags & HAS_KEYWORDS else ""
        self.positional, by_name = names[: code.co_argcount], names[code.co_argcount : named]
        self.parameters = [*filter(None, [*self.positional, self.varargs, *by_name, self.keywords])]
        self.gathers = bool(self.varargs or self.keywords)
        self.is_method = self.positional[:1] in (["self"], ["cls"])
        self.is_plain = not self.gathers and not self.is_method
        self.read_instructions(list(dis.get_instructions(code)))
        self.starts = self.running = 0
        self.is_wanted = name in CHOSEN_NAMES
        self.is_quiet = bool(CHOSEN_NAMES) and not self.is_wanted

        file = os.path.realpath(code.co_filename)
        is_main = code.co_filename == MAIN_FILE
        file = os.path.basename(MAIN_FILE) if is_main else os.path.relpath(file, FOLDER)
        role = "method" if self.is_method else "main" if name == "main" else "function"
        fields = [self.number, role, name, file, str(line_of_def(code)), *self.parameters]
        LOG.write(0, "\t".join(["define", *map(one_line, fields)]))

    def read_instructions(self, instructions: list[dis.Instruction]) -> None:
        """A frame that ends reports no reason, so the place where it ends must tell."""
        self.returns = {it.offset for it in instructions if it.opname in RETURNS}
        yields = [it.offset for it in instructions if it.opname.startswith("YIELD_")]
        # Versions differ on whether a paused frame stands before, on or after its yield.
        self.pauses = {offset + shift for offset in yields for shift in (-2, 0, 2)}
        self.gives_results = any(
            not is_none(it)
            and (it.opname == "RETURN_CONST" or it.is_jump_target or not is_none(last))
            for last, it in zip(instructions, instructions[1:])
            if it.offset in self.returns
        )

    def values(self, variables: Mapping[str, Any]) -> str:
        fields = f"\t{id(variables[self.positional[0]])}" if self.is_method else ""
        for name in self.parameters:
            value = variables.get(name)
            is_left_out = self.gathers and name in (self.varargs, self.keywords) and not value
            fields += "\t" if is_left_out else "\t" + describe(value)
        return fields

    def bind(
        self, function: Any, arguments: tuple[Any, ...], named: dict[str, Any]
    ) -> dict[str, Any]:
        """The variables that a call would have started with."""
        variables = dict(zip(reversed(self.positional), reversed(function.__defaults__ or ())))
        variables.update(function.__kwdefaults__ or {})
        variables.update(zip(self.positional, arguments))
        variables.update(named)
        variables[self.varargs] = arguments[len(self.positional) :]
        variables[self.keywords] = {key: named[key] for key in named if key not in self.parameters}
        return variables


WAYS_ROUND_STDOUT = {"os", "subprocess", "multiprocessing", "ctypes", "open", "fileno"}
RETURNS = ("RETURN_VALUE", "RETURN_CONST")
# By the address of their code, which is kept alive. `None` is for code that is not the user's.
FUNCTIONS: dict[int, Function | None] = {}
SEEN_CODE: list[types.CodeType] = []


def is_none(instruction: dis.Instruction) -> bool:
    return "CONST" in instruction.opname and instruction.argval is None


def line_of_def(code: types.CodeType) -> int:
    """The code's own first line is that of its first decorator."""
    lines = source_lines(code.co_filename)[code.co_firstlineno - 1 :]
    if not lines or not lines[0].lstrip().startswith(b"@"):
        return code.co_firstlineno
    is_def = (line.split()[:1] in ([b"def"], [b"async"]) for line in lines)
    return code.co_firstlineno + next((index for index, it in enumerate(is_def) if it), 0)


PREFIXES = {os.path.realpath(it) + os.sep for it in {sys.prefix, sys.base_prefix, OWN_FOLDER}}
INSTALLED = tuple(it for it in PREFIXES if not (FOLDER + os.sep).startswith(it))


@functools.lru_cache(None)
def source_lines(file: str) -> list[bytes]:
    """Those of a file of the user's: the program, or one in its folder that is not installed."""
    path = os.path.realpath(file)
    is_installed = path.startswith(INSTALLED)
    is_beside = path.startswith(os.path.join(FOLDER, "")) and "-packages" not in path[len(FOLDER) :]
    if not (file == MAIN_FILE or is_beside and not is_installed) or not os.path.isfile(path):
        return []
    with io.FileIO(path) as source:
        return source.readall().splitlines()


def function_of(code: types.CodeType, *scopes: Mapping[str, Any]) -> Function | None:
    """A lambda takes the name of a variable in `scopes` that holds it."""
    if id(code) not in FUNCTIONS:
        name = code.co_name
        is_named = name.isidentifier() and name != "__annotate__" or name == "<lambda>"
        is_users = code.co_flags & IS_FUNCTION and is_named and source_lines(code.co_filename)
        if is_users and name == "<lambda>":
            variables = (variable for scope in scopes for variable in list(scope.items()))
            holders = (
                key
                for key, it in variables
                if type(it) is types.FunctionType and it.__code__ is code
            )
            name = next(holders, "lambda")
        SEEN_CODE.append(code)
        if not WAYS_ROUND_STDOUT.isdisjoint(code.co_names) and source_lines(code.co_filename):
            LOG.has_other_writers = True
        FUNCTIONS[id(code)] = Function(code, name) if is_users else None
    return FUNCTIONS[id(code)]


# Following the calls


class RecursionLimit:
    """The limit as the program sees it. Python's real one is higher, to leave room for tracing."""

    def __init__(self) -> None:
        self.set_real = sys.setrecursionlimit
        self.set(sys.getrecursionlimit())

    def get(self) -> int:
        return self.value

    def set(self, limit: int) -> None:
        if not 1 <= limit < 2**31:
            self.set_real(limit)  # Python refuses it in its own words.
        self.set_real(min(2 * limit + 200, 2**31 - 1))
        self.value: int = limit
        for tracer in TRACERS:
            tracer.countdown = 0

    def real_depth(self) -> int:
        """Python counts some calls in C too, and gives its count away only in this message."""
        try:
            self.set_real(1)
        except RecursionError as error:
            return int(str(error).partition("depth ")[2].partition(":")[0])
        raise AssertionError("a limit of 1 is always too low")


def function_in(frame: types.FrameType) -> Function | None:
    is_new_lambda = frame.f_code.co_name == "<lambda>" and id(frame.f_code) not in FUNCTIONS
    return function_of(frame.f_code, *((frame.f_globals, frame.f_locals) if is_new_lambda else ()))


class Restart:
    """An exception from a trace function ends tracing, and then drops the frame's own."""

    def __init__(self, trace: TraceFunction) -> None:
        self.trace = trace

    def __del__(self) -> None:
        sys.settrace(self.trace)


class Tracer:
    """Follows one thread, and holds it to the program's recursion limit."""

    def __init__(self) -> None:
        self.thread = str(len(TRACERS))
        self.countdown = 0  # The calls that can start before the limit may be near.
        self.overhead = 0  # The depth that is ours.

    def calibrate(self, frame: types.FrameType | None) -> None:
        self.overhead = LIMIT.real_depth()
        while frame is not None and frame.f_globals is not globals():
            self.overhead, frame = self.overhead - 1, frame.f_back

    def check_depth(self, frame: types.FrameType) -> None:
        room = LIMIT.value - (LIMIT.real_depth() - self.overhead)
        self.countdown = room // 16
        if room < 0 and frame.f_globals is not globals():
            frame.f_trace = Restart(self.on_call)  # type: ignore[assignment]
            raise RecursionError("maximum recursion depth exceeded")

    def on_call(self, frame: types.FrameType, _event: str, _: object) -> TraceFunction | None:
        raise NotImplementedError

    def answer_from_cache(
        self, function: Function, variables: Mapping[str, Any], result: object
    ) -> None:
        raise NotImplementedError

    def before_output(self) -> None:
        pass

    def finish(self) -> None:
        pass


class Recorder(Tracer):
    """Logs each call. A helper that is called very often goes quiet, since it will not be shown."""

    paused: dict[int, str] = {}  # The first values of each generator, by its frame's address.

    def __init__(self) -> None:
        super().__init__()
        self.stack: list[tuple[types.FrameType, Function, str]] = []
        self.errors: dict[int, tuple[str, int]] = {}  # The last in each frame, and where it struck.
        self.last_raised = (0, "")
        self.last_printed = (0, 0)

    def line(self) -> int:
        """Where the innermost logged call stands, or else the main file."""
        if self.stack:
            return self.stack[-1][0].f_lineno or 0
        frame: types.FrameType | None = sys._getframe()
        while frame and (frame.f_code.co_filename != MAIN_FILE or FUNCTIONS.get(id(frame.f_code))):
            frame = frame.f_back
        return frame.f_lineno or 0 if frame else 0

    def admits(self, function: Function) -> bool:
        if function.running and not function.is_wanted and not CHOSEN_NAMES:
            function.is_wanted, function.is_quiet = True, False
        if function.is_wanted:
            BUDGET.wanted += 1
            if BUDGET.wanted > MOST_CALLS or len(self.stack) > MOST_DEPTH:
                stop()
        elif not function.is_quiet:
            BUDGET.others += 1
            may_be_shown = not BUDGET.wanted and BUDGET.others <= MOST_CALLS
            if function.starts > MOST_HELPER_CALLS and not may_be_shown:
                function.is_quiet = True
                LOG.write(self.thread, f"quiet\t{function.number}")
        return not function.is_quiet

    def on_call(self, frame: types.FrameType, _event: str, _: object) -> TraceFunction | None:
        """This and `on_event` run for every call, so their usual paths call little else."""
        self.countdown -= 1
        if self.countdown < 0:
            self.check_depth(frame)
        function = FUNCTIONS.get(id(frame.f_code), UNSEEN)
        if function is UNSEEN:
            function = function_in(frame)
        if function is None:
            return None
        frame.f_trace_lines = False
        function.starts += 1
        stack = self.stack
        if function.is_wanted and len(stack) < MOST_DEPTH and BUDGET.wanted < MOST_CALLS:
            BUDGET.wanted += 1
        elif not self.admits(function):
            function.running += 1
            return self.on_quiet_event
        function.running += 1
        kind, values = "call", ""
        if frame.f_trace is not None:
            kind, values = "resume", self.paused.pop(id(frame), "")
        if not values and function.is_plain:
            variables = frame.f_locals
            for name in function.parameters:
                values = f"{values}\t{describe(variables.get(name))}"
        else:
            values = values or function.values(frame.f_locals)
        line = stack[-1][0].f_lineno if stack else self.line()
        LOG.write(self.thread, f"{kind}\t{function.number}\t{line}{values}")
        stack.append((frame, function, values))
        return self.on_event

    def on_quiet_event(self, frame: types.FrameType, event: str, _: object) -> None:
        if event == "return" and (function := FUNCTIONS[id(frame.f_code)]):
            function.running -= 1

    def on_event(self, frame: types.FrameType, event: str, value: Any) -> None:
        if event != "return":
            if event == "exception":
                self.on_exception(frame, describe_exception(value[1]))
            return
        _, function, values = self.stack.pop()
        function.running -= 1
        error, struck_at = self.errors.pop(id(frame), NO_ERROR) if self.errors else NO_ERROR
        place, line = frame.f_lasti, frame.f_lineno or 0
        if place in function.returns:
            result = describe(value) if value is not None or function.gives_results else ""
            LOG.write(self.thread, f"return\t{line}\t{result}")
        elif value is not None or place in function.pauses and place != struck_at:
            self.paused[id(frame)] = values
            LOG.write(self.thread, f"yield\t{line}\t{describe(value)}")
        elif error == "GeneratorExit":
            LOG.write(self.thread, f"close\t{line}")
        else:
            LOG.write(self.thread, f"raise\t{line}\t{error}")
            self.last_raised = (LOG.memory.tell(), error)

    def on_exception(self, frame: types.FrameType, error: str) -> None:
        # A bare `raise` is not reported, so only the caller sees which exception it let out.
        if self.last_raised[0] == LOG.memory.tell() and self.last_raised[1] != error:
            LOG.write(self.thread, f"instead\t{error}")
        self.last_raised = (0, "")
        self.errors[id(frame)] = (error, -1 if error.startswith("StopIteration") else frame.f_lasti)

    def answer_from_cache(
        self, function: Function, variables: Mapping[str, Any], result: object
    ) -> None:
        if self.admits(function):
            LOG.write(
                self.thread, f"cached\t{function.number}\t{self.line()}{function.values(variables)}"
            )
            LOG.write(self.thread, f"return\t0\t{describe(result)}")

    def before_output(self) -> None:
        line = self.line()
        if self.last_printed != (LOG.memory.tell(), line):
            LOG.write(self.thread, f"print\t{line}")
            self.last_printed = (LOG.memory.tell(), line)


NO_ERROR = ("", -1)
UNSEEN: Any = object()
BUDGET = types.SimpleNamespace(wanted=0, others=0)  # The calls of all threads so far.


class Tally:
    """All the calls that have the same functions on the stack."""

    def __init__(self, caller: Tally | None) -> None:
        self.caller = caller or self
        self.callees: dict[str, Tally] = {}
        self.calls = 0

    def callee(self, function: Function) -> Tally:
        return self.callees.get(function.number) or self.callees.setdefault(
            function.number, Tally(self)
        )


class CallCounter(Tracer):
    """Only counts, in room that grows with the depth and not with the calls."""

    def __init__(self) -> None:
        super().__init__()
        self.root = self.top = Tally(None)

    def on_call(self, frame: types.FrameType, _event: str, _: object) -> TraceFunction | None:
        self.countdown -= 1
        if self.countdown < 0:
            self.check_depth(frame)
        function = FUNCTIONS.get(id(frame.f_code)) or function_in(frame)
        if function is None:
            return None
        frame.f_trace_lines = False
        function.starts += 1
        self.top = self.top.callee(function)
        self.top.calls += frame.f_trace is None
        return self.on_event

    def on_event(self, _frame: types.FrameType, event: str, _: object) -> None:
        if event == "return":
            self.top = self.top.caller

    def answer_from_cache(
        self, function: Function, variables: Mapping[str, Any], result: object
    ) -> None:
        self.top.callee(function).calls += 1

    def finish(self) -> None:
        stack = [self.root]
        while stack:
            if stack[-1].callees:
                number, callee = stack[-1].callees.popitem()
                LOG.write(self.thread, f"tally\t{number}\t{callee.calls}")
                stack.append(callee)
            elif stack.pop() is not self.root:
                LOG.write(self.thread, "return\t0")


TRACERS: list[Tracer] = []
THIS_THREAD = threading.local()
LIMIT = RecursionLimit()


def start_tracing(frame: types.FrameType, event: str, argument: object) -> TraceFunction | None:
    tracer = THIS_THREAD.tracer = CallCounter() if ONLY_COUNTS else Recorder()
    TRACERS.append(tracer)
    tracer.calibrate(frame)
    sys.settrace(tracer.on_call)
    return tracer.on_call(frame, event, argument)


def finish_tracing() -> None:
    if TRACERS and sys.gettrace() != TRACERS[0].on_call:
        LOG.write(
            0, "note\tThe program switched tracing off, as a debugger does, so calls may be missing"
        )
    sys.settrace(None)
    for tracer in TRACERS:
        tracer.finish()
    LOG.close()


# What the trace function cannot see


class Output(io.FileIO):
    """Standard output, which tells the log the line that prints."""

    is_dropped = False

    def write(self, data: Any) -> int:
        if self.is_dropped:
            return len(data)
        tracer = getattr(THIS_THREAD, "tracer", None)
        if tracer is not None:
            tracer.before_output()
        written = super().write(data)
        LOG.measure_output()
        return written


def watch_output() -> Output:
    raw = Output(1, "w", closefd=False)
    raw.name = "<stdout>"
    text = io.TextIOWrapper(raw, "utf-8", sys.stdout.errors, "\n", write_through=True)
    vars(text)["mode"] = "w"
    vars(sys).update(stdout=text, __stdout__=text)
    return raw


def watch_caches() -> None:
    """A cache hit makes no frame. It shows as a call of the cache in which no function starts."""
    make_cache = vars(functools)["_lru_cache_wrapper"]

    def make_watched_cache(inner: Any, *settings: object) -> Any:
        cache = make_cache(inner, *settings)
        is_function = type(inner) is types.FunctionType
        function = function_of(inner.__code__) if is_function else None
        if function is None:
            return cache

        def watched(*arguments: Any, **named: Any) -> Any:
            tracer = getattr(THIS_THREAD, "tracer", None)
            if tracer is None:
                return cache(*arguments, **named)
            starts = function.starts
            tracer.overhead += 1
            try:
                result = cache(*arguments, **named)
            finally:
                tracer.overhead -= 1
            if function.starts == starts:
                tracer.answer_from_cache(function, function.bind(inner, arguments, named), result)
            return result

        vars(watched).update(cache_info=cache.cache_info, cache_clear=cache.cache_clear)
        return watched

    vars(functools)["_lru_cache_wrapper"] = make_watched_cache


# Loading a program without its main part

SETTINGS = {"setrecursionlimit", "set_int_max_str_digits", "stack_size", "seed", "path"}


class Statement:
    """What a statement at the top of the file does to global names."""

    def __init__(self, tree: ast.stmt) -> None:
        self.tree = tree
        self.binds: set[str] = set()
        self.changes: set[str] = set()
        self.calls: set[str] = set()
        self.is_import = isinstance(tree, (ast.Import, ast.ImportFrom))
        self.is_setting = self.is_import and any(
            isinstance(it, ast.alias) and it.name == "*" for it in ast.walk(tree)
        )
        self.is_setting |= isinstance(tree, ast.ImportFrom) and tree.module == "__future__"
        self.reads = global_reads(
            compile(ast.Module([tree], []), MAIN_FILE, "exec", dont_inherit=True)
        )
        pending: list[ast.AST] = [tree]
        while pending:
            pending.extend(self.visit(pending.pop()))

    def visit(self, node: ast.AST) -> Iterable[ast.AST]:
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            self.binds.add(node.name)
            return []
        if isinstance(node, ast.Lambda):
            return []
        if isinstance(node, ast.comprehension):
            return [node.iter, *node.ifs]
        if isinstance(node, ast.alias):
            self.binds.add((node.asname or node.name).partition(".")[0])
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            self.binds.add(node.id)
        elif isinstance(node, (ast.Attribute, ast.Subscript)) and isinstance(node.ctx, ast.Store):
            self.changes.update(dotted(node)[:1])
        elif isinstance(node, ast.Call):
            self.calls.update(dotted(node.func)[-1:])
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            # A call whose result is dropped is there to change what it is given.
            names = dotted(node.value.func)
            self.is_setting |= node is self.tree and not SETTINGS.isdisjoint(names)
            if len(names) > 1:
                self.changes.add(names[0])
            elif names and names[0] not in vars(builtins):
                self.changes.update(name for it in node.value.args for name in dotted(it)[:1])
        return ast.iter_child_nodes(node)


def dotted(node: ast.AST) -> list[str]:
    """`a.b[0].c` gives a, b and c."""
    if isinstance(node, ast.Attribute):
        return [*dotted(node.value), node.attr]
    if isinstance(node, ast.Subscript):
        return dotted(node.value)
    return [node.id] if isinstance(node, ast.Name) else []


def global_reads(code: types.CodeType) -> set[str]:
    names = {
        it.argval for it in dis.get_instructions(code) if it.opname in ("LOAD_NAME", "LOAD_GLOBAL")
    }
    return names.union(
        *(global_reads(it) for it in code.co_consts if isinstance(it, types.CodeType))
    )


def needed_part(source: bytes, expression: str) -> types.CodeType:
    """The statements that make the names which the expression needs, directly or not."""
    asked = Statement(ast.parse(f"_ = ({expression}\n)").body[0])
    statements = [Statement(tree) for tree in ast.parse(source, MAIN_FILE).body]
    # `plt.show()` and `test(fib)` set up no data.
    definitions = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Import, ast.ImportFrom)
    not_data = {name for it in statements if isinstance(it.tree, definitions) for name in it.binds}
    traced = asked.calls - vars(builtins).keys()

    def is_needed(it: Statement) -> bool:
        if it.calls & traced and not isinstance(it.tree, (ast.Assign, ast.AnnAssign)):
            return bool(it.binds & asked.reads)
        changes = it.changes if isinstance(it.tree, ast.Assign) else it.changes - not_data
        return it.is_setting or bool((it.binds | changes) & needed)

    needed, count = set(asked.reads), -1
    while count != len(needed):
        count = len(needed)
        needed.update(*[it.reads for it in statements if is_needed(it)])
    body = [it.tree for it in statements if is_needed(it)]
    return compile(ast.Module(body, []), MAIN_FILE, "exec", dont_inherit=True)


# Running it


def compiled() -> tuple[types.CodeType, types.CodeType | None]:
    """What is to be traced, and what is to run before it."""
    with open(MAIN_FILE, "rb") as file:
        source = file.read()
    try:
        whole = compile(source, MAIN_FILE, "exec", dont_inherit=True)
        if EXPRESSION is None:
            return whole, None
        code = compile(EXPRESSION.strip(), "<-e>", "eval", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        sys.excepthook(type(error), error.with_traceback(None), None)
        is_in_file = getattr(error, "filename", MAIN_FILE) == MAIN_FILE
        line = f"line {getattr(error, 'lineno', None) or 1}" if is_in_file else "-e"
        refuse(f"{line}: {type(error).__name__}: {getattr(error, 'msg', error)}")
    globals()["ast"] = __import__("ast")  # It is slow to import, and seldom needed.
    return code, needed_part(source, EXPRESSION.strip())


def become_the_program() -> dict[str, Any]:
    """Sets up what `python FILE` would, and gives the program's globals."""
    name = "__main__" if EXPRESSION is None else os.path.splitext(os.path.basename(MAIN_FILE))[0]
    module = types.ModuleType(name)
    loader = type(sys.modules["__main__"].__loader__)(name, MAIN_FILE)  # type: ignore[call-arg]
    vars(module).update(
        __file__=MAIN_FILE, __cached__=None, __loader__=loader, __builtins__=builtins
    )
    sys.path[0] = FOLDER
    # A file beside the program hides a library module, unless Python itself had loaded that one.
    for ours in sys.modules.keys() - set(sys.builtin_module_names) - LOADED_BY_PYTHON:
        if os.path.isfile(os.path.join(FOLDER, ours + ".py")):
            del sys.modules[ours]
    sys.modules["__main__"] = sys.modules[name] = module
    return vars(module)


def report(error: BaseException) -> None:
    """As Python would, but without our frames."""
    entries, entry = [], error.__traceback__
    while entry is not None:
        entries.append(entry)
        entry = entry.tb_next
    lines = [it.tb_lineno for it in entries if FUNCTIONS.get(id(it.tb_frame.f_code))]
    lines = lines or [it.tb_lineno for it in entries if it.tb_frame.f_code.co_filename == MAIN_FILE]
    if isinstance(error, RecursionError):  # Its last frame never started.
        lines = lines[:-1] or lines
    LOG.write(0, f"fail\t{describe_exception(error)}\t{lines[-1] if lines else 0}")
    if isinstance(error, RecursionError):
        return  # The trace tells it better than a thousand lines of traceback.
    for it in reversed(entries):
        if it.tb_frame.f_globals is not globals():
            entry = types.TracebackType(entry, it.tb_frame, it.tb_lasti, it.tb_lineno)
    sys.excepthook(type(error), error.with_traceback(entry), entry)


def main() -> None:
    LOG.write(0, "start")
    gc.freeze()  # The collector need not visit our objects, at the exit least of all.
    code, setup = compiled()
    variables, output = become_the_program(), watch_output()
    watch_caches()
    vars(sys).update(getrecursionlimit=LIMIT.get, setrecursionlimit=LIMIT.set)
    _signal.signal(_signal.SIGINT, _signal.SIG_DFL)  # Ctrl-C freezes the stack, as a timeout does.
    atexit.register(finish_tracing)
    if hasattr(os, "register_at_fork"):
        note = "note\tCalls in other processes are not shown"
        os.register_at_fork(after_in_child=LOG.close, after_in_parent=lambda: LOG.write(0, note))
    try:
        if setup is not None:
            output.is_dropped = True
            function_of(setup)
            exec(setup, variables)
            output.is_dropped = False
            for name in sorted(global_reads(code) - variables.keys() - vars(builtins).keys()):
                refuse(
                    f"-e: '{name}' is not defined outside the program's main part; check the name"
                )
        threading.settrace(start_tracing)
        sys.settrace(start_tracing)
        result = eval(code, variables)
        if type(result) is types.GeneratorType:
            deque(result, maxlen=0)
    except (SystemExit, KeyboardInterrupt):
        raise
    except BaseException as error:
        report(error)
        sys.exit(1)


main()

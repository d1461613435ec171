"""The user's functions: which they are, and what their code tells."""

from __future__ import annotations

import dis
import types
from itertools import count

from .comprehensions import Comprehensions
from .files import Files
from .kinds import of_type
from .labels import describe
from .log import Log, one_line
from .settings import Settings
from .work import Statement, statements_in
from .write_back import EVERY_FRAME_IS_COPIED, LOCALS_ARE_A_COPY, has_cells

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

# Flags of a code object.
IS_FUNCTION, HAS_VARARGS, HAS_KEYWORDS, IS_COROUTINE, IS_ASYNC_GENERATOR = (
    0x1,
    0x4,
    0x8,
    0x80,
    0x200,
)
RETURNS = ("RETURN_VALUE", "RETURN_CONST")
WAYS_ROUND_STDOUT = {"os", "subprocess", "multiprocessing", "ctypes", "open", "fileno"}


class Function:
    def __init__(self, number: int, code: types.CodeType) -> None:
        self.number, self.code = str(number), code
        names = list(code.co_varnames)
        named = code.co_argcount + code.co_kwonlyargcount
        self.varargs = names.pop(named) if code.co_flags & HAS_VARARGS else ""
        self.keywords = names.pop(named) if code.co_flags & HAS_KEYWORDS else ""
        self.positional, by_name = names[: code.co_argcount], names[code.co_argcount : named]
        self.parameters = [*filter(None, [*self.positional, self.varargs, *by_name, self.keywords])]
        self.gathers = bool(self.varargs or self.keywords)
        self.is_method = self.positional[:1] in (["self"], ["cls"])
        self.is_plain = not self.gathers and not self.is_method
        own = dict.fromkeys(code.co_varnames + code.co_cellvars)
        self.other_locals = [it for it in own if it.isidentifier() and it not in self.parameters]
        self.names = names_in(code)
        self.names_itself = code.co_name in self.names
        self.reads_its_locals = not self.names.isdisjoint(("locals", "vars", "exec", "eval"))
        instructions = list(dis.get_instructions(code))
        self.read_instructions(instructions)
        # `locals()` gives the very dict that a read of `f_locals` would change.
        self.holds_its_locals = LOCALS_ARE_A_COPY and calls_locals(instructions)
        self.assigned = assigned_in(code) if self.holds_its_locals else set()
        self.needs_refreshing = (
            LOCALS_ARE_A_COPY
            and has_cells(code)
            and (EVERY_FRAME_IS_COPIED or not self.holds_its_locals)
        )
        self.starts = self.running = 0
        self.awaits = bool(code.co_flags & (IS_COROUTINE | IS_ASYNC_GENERATOR))
        self.is_chosen = self.recurses = self.is_quiet = False
        self.counted: dict[int, list[Statement]] = {}

    def read_instructions(self, instructions: list[dis.Instruction]) -> None:
        """A frame that ends reports no reason, so the place where it ends must tell."""
        self.comprehensions = Comprehensions(self.code, instructions)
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

    def may_be_shown(self) -> bool:
        return self.recurses or self.is_chosen or self.names_itself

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


def names_in(code: types.CodeType) -> set[str]:
    """Those of globals, attributes and enclosing variables, in its comprehensions too."""
    inner = (names_in(it) for it in code.co_consts if type(it) is types.CodeType)
    return {*code.co_names, *code.co_freevars}.union(*inner)


def namesakes_of_globals(function: Function, shared: dict[str, Any]) -> set[str]:
    """`node.key` does not mention a global that is called `key` too. It may be a class's field."""
    namesakes = function.names.intersection(shared)
    classes = [it for it in [*shared.values()] if issubclass(type(it), type)]
    fields = (of_type(it, "__dict__").keys() for it in classes)
    return namesakes.difference(variables_in(function.code), *fields)


def variables_in(code: types.CodeType) -> set[str]:
    """The names of `names_in` that are not only those of attributes."""
    own = (it for it in dis.get_instructions(code) if it.opname.endswith(("_GLOBAL", "_NAME")))
    inner = (variables_in(it) for it in code.co_consts if type(it) is types.CodeType)
    return {*(it.argval for it in own), *code.co_freevars}.union(*inner)


def calls_locals(instructions: list[dis.Instruction]) -> bool:
    """`vars()` does the same, if it has no argument."""
    return any(
        it.opname == "LOAD_GLOBAL" and it.argval in ("locals", "vars") and "CALL" in after.opname
        for it, after in zip(instructions, instructions[1:])
    )


def assigned_in(code: types.CodeType) -> set[str]:
    """The names that a function or its inner functions assign or delete."""
    own = (it for it in dis.get_instructions(code) if it.opname.startswith(("STORE_", "DELETE_")))
    inner = (assigned_in(it) for it in code.co_consts if type(it) is types.CodeType)
    return {it.argval for it in own}.union(*inner)


def is_none(instruction: dis.Instruction) -> bool:
    return "CONST" in instruction.opname and instruction.argval is None


class Functions:
    """Defines each of the user's functions in the log, when it is first seen."""

    def __init__(self, log: Log, files: Files, settings: Settings) -> None:
        self.log, self.files = log, files
        self.chosen_names, self.work = settings.chosen_names, settings.work
        # By the address of their code, which is kept alive. `None` is for other people's code.
        self.known: dict[int, Function | None] = {}
        self.seen_code: list[types.CodeType] = []
        self.numbers = count()
        self.modules: dict[int, dict[str, Any]] = {}  # The globals of the user's files.
        self.globals_of_files: dict[str, dict[str, Any]] = {}
        self.names: set[str] = set()  # Those that any of the functions uses.

    def of_frame(self, frame: types.FrameType) -> Function | None:
        is_new_lambda = frame.f_code.co_name == "<lambda>" and id(frame.f_code) not in self.known
        if self.files.lines_of(frame.f_code.co_filename):
            self.modules[id(frame.f_globals)] = frame.f_globals
            self.globals_of_files[frame.f_code.co_filename] = frame.f_globals
        return self.of(frame.f_code, *((frame.f_globals, frame.f_locals) if is_new_lambda else ()))

    def of(self, code: types.CodeType, *scopes: Mapping[str, Any]) -> Function | None:
        """A lambda takes the name of a variable in `scopes` that holds it."""
        if id(code) not in self.known:
            self.seen_code.append(code)
            try:
                self.known[id(code)] = self.define(code, scopes)
            except Exception:  # No error of ours may reach the program.
                self.known[id(code)] = None
                self.log.write(0, f"untraced\t{one_line(code.co_name)} cannot be traced")
        return self.known[id(code)]

    def define(
        self, code: types.CodeType, scopes: tuple[Mapping[str, Any], ...]
    ) -> Function | None:
        self.files.admit(code)
        lines, name = self.files.lines_of(code.co_filename), code.co_name
        if lines and not WAYS_ROUND_STDOUT.isdisjoint(code.co_names):
            self.log.has_other_writers = True
        is_named = name.isidentifier() and name != "__annotate__" or name == "<lambda>"
        if not (lines and is_named and code.co_flags & IS_FUNCTION):
            return None
        if name == "<lambda>":
            name = name_of_lambda(code, scopes)
        function = Function(next(self.numbers), code)
        function.is_chosen = name in self.chosen_names
        function.is_quiet = bool(self.chosen_names) and not function.is_chosen
        function.counted = statements_in(code, self.files.path_of(code.co_filename), self.work)
        self.names |= function.names
        file = self.files.name_of(code.co_filename)
        role = "method" if function.is_method else "main" if name == "main" else "function"
        fields = [function.number, role, name, file, str(line_of_def(code, self.files))]
        self.log.write(0, "\t".join(["define", *map(one_line, fields + function.parameters)]))
        shared = self.globals_of_files.get(code.co_filename, {})
        names = function.names - namesakes_of_globals(function, shared)
        self.log.write(0, "\t".join(["names", function.number, *map(one_line, names)]))
        return function


def name_of_lambda(code: types.CodeType, scopes: tuple[Mapping[str, Any], ...]) -> str:
    for scope in scopes:
        for name, value in list(scope.items()):
            if type(value) is types.FunctionType and value.__code__ is code:
                return name
    return "lambda"


def line_of_def(code: types.CodeType, files: Files) -> int:
    """The code's own first line is that of its first decorator."""
    file, first = code.co_filename, code.co_firstlineno
    # Most files have no decorator, and then need not be parsed.
    if b"@" not in b"".join(files.lines_of(file)[first - 1 : first]):
        return first
    return files.syntax_of(file).def_lines.get((code.co_name, first), first)

"""Tracing an expression, after the statements that set up its data."""

from __future__ import annotations
import __future__

import ast
import builtins
import contextlib
import os
import sys
import threading
import types
from collections import deque

from . import launch
from .answers import log_values
from .effects import Effects
from .inline_work import compile_with_counters
from .labels import describe_exception
from .loading import Plan, Statement
from .log import one_line
from .threads import TracedProcess
from .work import take_lines_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import AsyncIterator, Iterator
    from typing import Any, NoReturn

QUOTED_CHARACTERS = 40
HELD_BACK_CALL = compile("function(*arguments, **named)", "<-e>", "eval")


def trace(loaded_by_python: set[str]) -> None:
    run = launch.start(loaded_by_python)
    file = run.functions.files.main_file = os.path.abspath(sys.argv[0])
    folder = os.path.dirname(os.path.realpath(file))
    with open(file, "rb") as source:
        text = source.read()
    whole = compile(text, file, "exec", dont_inherit=True)
    run.functions.of(whole)  # This notes whether it prints in unusual ways.
    try:
        expression = ast.parse(run.settings.expression, "<-e>", "eval")
    except SyntaxError as error:
        sys.excepthook(type(error), error.with_traceback(None), None)
        advice = "give one expression; if it needs set-up, write a function and call that"
        refuse(run, f"-e: SyntaxError: {error.msg}; {advice}")

    variables = become_the_program(file, folder)
    plan = Plan(ast.parse(text), expression, folder)
    load(run, plan, variables, whole.co_flags & __future__.annotations.compiler_flag)
    for name in sorted(Effects(expression).reads - variables.keys() - vars(builtins).keys()):
        refuse(run, f"-e: '{name}' is not defined {plan.why_undefined(name)}")

    call = expression.body if run.settings.tested else None
    if isinstance(call, ast.Call):
        expression = with_call_held_back(call)
    code = compile(expression, "<-e>", "eval", dont_inherit=True)
    if not run.settings.is_off:
        threading.settrace(run.start_thread)
        sys.settrace(run.start_thread)
    result, given = eval(code, variables), []
    if isinstance(call, ast.Call):
        function, arguments, named = result
        given = [*receiver_of(function), *arguments, *named.values()]
        log_values(run.log, "before", given)
        if receiver_of(function):
            log_values(run.log, "method", [])
        result = eval(
            HELD_BACK_CALL, {"function": function, "arguments": arguments, "named": named}
        )
    result = run_to_its_end(result, keeps_items=call is not None)
    if call is not None:
        log_values(run.log, "after", given)
        log_values(run.log, "result", [result])


def with_call_held_back(call: ast.Call) -> ast.Expression:
    """`f(1, k=2)` becomes an expression whose value is `f, (1,), {"k": 2}`."""
    gatherer = ast.parse("lambda f, /, *arguments, **named: (f, arguments, named)", mode="eval")
    gatherer.body = ast.Call(gatherer.body, [call.func, *call.args], call.keywords)
    ast.copy_location(gatherer.body, call)
    return gatherer


def receiver_of(function: object) -> list[object]:
    return [function.__self__] if type(function) is types.MethodType else []


def refuse(run: TracedProcess, problem: str) -> NoReturn:
    launch.refuse(run, 0, problem)
    os._exit(2)


def become_the_program(file: str, folder: str) -> dict[str, Any]:
    """Sets up what importing the file would, and gives its globals."""
    name = os.path.splitext(os.path.basename(file))[0]
    module = types.ModuleType(name)
    loader = type(sys.modules["__main__"].__loader__)(name, file)  # type: ignore[call-arg]
    vars(module).update(__file__=file, __cached__=None, __loader__=loader, __builtins__=builtins)
    sys.path[0] = folder
    sys.modules["__main__"] = sys.modules[name] = module
    return vars(module)


def load(run: TracedProcess, plan: Plan, variables: dict[str, Any], flags: int) -> None:
    file = run.functions.files.main_file
    lines = run.functions.files.lines_of(file)

    def hint(statement: Statement, what: str) -> None:
        line = statement.tree.lineno
        text = lines[line - 1].decode(errors="replace").strip()
        if len(text) > QUOTED_CHARACTERS:
            text = text[: QUOTED_CHARACTERS - 3] + "..."
        run.log.write(0, "hint\t" + one_line(f"line {line} ({text}) {what}"))

    # A counter would show in the recorded statements and variables, so only a count gets one.
    path = run.functions.files.path_of(file)
    counted = take_lines_of(path, run.functions.work) if run.settings.only_counts else set()
    with output_dropped():
        for statement in plan.statements:
            if statement.left_out is None:
                module = ast.Module([statement.tree], [])
                if counted:
                    code = compile_with_counters(module, file, flags, counted, run.work)
                else:
                    code = compile(module, file, "exec", flags, True)
                try:
                    exec(code, variables)
                except BaseException as error:
                    verb = "exited" if isinstance(error, SystemExit) else "failed"
                    cause = describe_exception(error)
                    hint(statement, f"{verb} under -e, and loading went on: {cause}")
    run.work.take()  # The set-up is not a part of the call.
    for statement in plan.statements:
        if statement.left_out and (name := plan.data_changed_by(statement, variables)):
            reason = f"is left out under -e, since {statement.left_out.value}"
            hint(statement, f"{reason}; it could have changed {name}")


@contextlib.contextmanager
def output_dropped() -> Iterator[None]:
    streams = {descriptor: os.dup(descriptor) for descriptor in (1, 2)}
    with open(os.devnull, "wb") as nowhere:
        for descriptor in streams:
            os.dup2(nowhere.fileno(), descriptor)
    yield
    for stream in sys.stdout, sys.stderr:
        with contextlib.suppress(Exception):  # The program may have closed or replaced it.
            stream.flush()
    for descriptor, saved in streams.items():
        os.dup2(saved, descriptor)
        os.close(saved)


def run_to_its_end(result: Any, keeps_items: bool, depth: int = 0) -> object:
    """Calling a generator or a coroutine runs none of its code. Gives what it comes to."""
    room = None if keeps_items else 0
    if type(result) is tuple and depth == 0:  # As in -e 'f(1), f(2)'.
        return tuple([run_to_its_end(item, keeps_items, depth + 1) for item in result])
    if type(result) is types.GeneratorType or keeps_items and type(result) in (map, filter, zip):
        return list(deque(result, room))
    if type(result) is types.CoroutineType:
        return __import__("asyncio").run(result)
    if type(result) is types.AsyncGeneratorType:
        return __import__("asyncio").run(drain(result, room))
    return result


async def drain(generator: AsyncIterator[object], room: int | None) -> list[object]:
    items: deque[object] = deque([], room)
    async for item in generator:
        items.append(item)
    return list(items)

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

from . import launch
from .effects import Effects
from .labels import describe_exception
from .loading import Plan, Statement
from .log import one_line
from .tracing import Run

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import AsyncIterator, Iterator
    from typing import Any, NoReturn

QUOTED_CHARACTERS = 40


def trace(loaded_by_python: set[str]) -> None:
    run = launch.start(loaded_by_python)
    file = run.functions.main_file = os.path.abspath(sys.argv[0])
    with open(file, "rb") as source:
        text = source.read()
    whole = compile(text, file, "exec", dont_inherit=True)
    run.functions.of(whole)  # This notes whether it prints in unusual ways.
    try:
        expression = ast.parse(run.settings.expression, "<-e>", "eval")
    except SyntaxError as error:
        sys.excepthook(type(error), error.with_traceback(None), None)
        refuse(run, f"-e: SyntaxError: {error.msg}")

    variables = become_the_program(file, run.functions.folder)
    plan = Plan(ast.parse(text), expression, run.functions.folder)
    load(run, plan, variables, whole.co_flags & __future__.annotations.compiler_flag)
    for name in sorted(Effects(expression).reads - variables.keys() - vars(builtins).keys()):
        refuse(run, f"-e: '{name}' is not defined {plan.why_undefined(name)}")

    code = compile(expression, "<-e>", "eval", dont_inherit=True)
    if not run.settings.is_off:
        threading.settrace(run.start_thread)
        sys.settrace(run.start_thread)
    run_to_its_end(eval(code, variables))


def refuse(run: Run, problem: str) -> NoReturn:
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


def load(run: Run, plan: Plan, variables: dict[str, Any], flags: int) -> None:
    file = run.functions.main_file
    lines = run.functions.source_lines(file)

    def hint(statement: Statement, what: str) -> None:
        line = statement.tree.lineno
        text = lines[line - 1].decode(errors="replace").strip()
        if len(text) > QUOTED_CHARACTERS:
            text = text[: QUOTED_CHARACTERS - 3] + "..."
        run.log.write(0, "hint\t" + one_line(f"line {line} ({text}) {what}"))

    with output_dropped():
        for statement in plan.statements:
            if statement.left_out is None:
                code = compile(ast.Module([statement.tree], []), file, "exec", flags, True)
                try:
                    exec(code, variables)
                except BaseException as error:
                    verb = "exited" if isinstance(error, SystemExit) else "failed"
                    cause = describe_exception(error)
                    hint(statement, f"{verb} under -e, and loading went on: {cause}")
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


def run_to_its_end(result: object) -> None:
    """Calling a generator or a coroutine runs none of its code."""
    if type(result) is tuple:  # As in -e 'f(1), f(2)'.
        for item in result:
            run_to_its_end(item)
    elif type(result) is types.GeneratorType:
        for _ in result:
            pass
    elif type(result) is types.CoroutineType:
        __import__("asyncio").run(result)
    elif type(result) is types.AsyncGeneratorType:
        __import__("asyncio").run(drain(result))


async def drain(generator: AsyncIterator[object]) -> None:
    async for _ in generator:
        pass

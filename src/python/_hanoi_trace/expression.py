"""Tracing an expression, after the statements that set up its data."""

from __future__ import annotations
import __future__

import ast
import builtins
import contextlib
import os
import sys
import types

from . import launch
from .doubts import ANY_NAME, doubt_about
from .effects import Effects
from .evaluation import evaluate, read_cases
from .inline_work import compile_with_counters
from .labels import describe_exception
from .loading import Plan, Statement
from .log import one_line
from .own_way import run_in_main
from .threads import TracedProcess
from .work import take_lines_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, NoReturn

QUOTED_CHARACTERS = 40
# A helper or a decorator may give a student's function several frames for each one of the model's.
FRAMES_PER_LEVEL = 3
SPARE_FRAMES = 100


def trace(loaded_by_python: set[str]) -> None:
    run = launch.start(loaded_by_python)
    file = run.functions.files.main_file = os.path.abspath(sys.argv[0])
    folder = os.path.dirname(os.path.realpath(file))
    with open(file, "rb") as source:
        text = source.read()
    whole = compile(text, file, "exec", dont_inherit=True)
    run.functions.of(whole)  # This notes whether it prints in unusual ways.
    try:
        cases = read_cases(run.settings)
    except SyntaxError as error:
        sys.excepthook(type(error), error.with_traceback(None), None)
        advice = "give an expression, after any statements that it needs, as in 'a = [2, 1]; f(a)'"
        refuse(run, f"-e: SyntaxError: {error.msg}; {advice}")

    examples = {case.number: case.tree for case in cases}.values()
    expression = ast.Module([statement for tree in examples for statement in tree.body], [])
    variables = become_the_program(file, folder)
    plan = Plan(ast.parse(text), expression, folder)
    depth = int(os.environ.pop("HANOI_TRACE_DEPTH", 0))
    loading = contextlib.ExitStack()

    def end_loading_and_evaluate() -> None:
        loading.close()
        if depth:
            room = FRAMES_PER_LEVEL * depth + SPARE_FRAMES
            sys.setrecursionlimit(max(sys.getrecursionlimit(), room))
        evaluate(run, cases, variables)

    loading.enter_context(output_dropped())
    if os.environ.pop("HANOI_TRACE_IN_MAIN", ""):
        run_in_main(whole, plan, variables, end_loading_and_evaluate)
    load(run, plan, variables, whole.co_flags & __future__.annotations.compiler_flag)
    asked = Effects(expression)
    missing = asked.reads - asked.binds - variables.keys() - vars(builtins).keys()
    may_be_ours = missing if ANY_NAME in run.suspects else run.suspects.keys()
    for name in sorted(missing - may_be_ours):
        refuse(run, f"-e: '{name}' is not defined {plan.why_undefined(name)}")
    end_loading_and_evaluate()


def refuse(run: TracedProcess, problem: str) -> NoReturn:
    launch.refuse(run, 0, problem)
    os._exit(2)


def become_the_program(file: str, folder: str) -> dict[str, Any]:
    """Sets up what importing the file would, and gives its globals."""
    name = os.path.splitext(os.path.basename(file))[0]
    module = types.ModuleType(name)
    loader = type(sys.modules["__main__"].__loader__)(name, file)  # type: ignore[call-arg]
    vars(module).update(__file__=file, __cached__=None, __loader__=loader, __builtins__=builtins)
    module.__package__ = sys.modules["__main__"].__package__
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
    is_submission = "HANOI_TRACE_HOME" in os.environ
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
                if is_submission and (doubt := doubt_on_loading(statement, error, run.suspects)):
                    run.suspects.update(dict.fromkeys(statement.binds, doubt))
    run.work.take()  # The set-up is not a part of the call.
    for statement in plan.statements:
        if statement.left_out and (name := plan.data_changed_by(statement, variables)):
            reason = f"is left out under -e, since {statement.left_out.value}"
            hint(statement, f"{reason}; it could have changed {name}")
    if is_submission:
        run.suspects.update(suspects_of(plan, variables))


def doubt_on_loading(
    statement: Statement, error: BaseException, suspects: dict[str, str]
) -> str | None:
    """Why this statement may not fail when the student runs the program."""
    if "argv" in statement.reads | statement.attributes:
        return "it needs arguments on its command line; give them after --, or mark it by hand"
    inherited = (suspects[name] for name in sorted(statement.reads & suspects.keys()))
    return doubt_about(error) or next(inherited, None)


def suspects_of(plan: Plan, variables: dict[str, Any]) -> dict[str, str]:
    """The variables that differ from those of a whole run, each with the doubt that this raises."""
    undefined = plan.bound_by_left_out() - variables.keys() - plan.demonstration_data()
    return {
        name: f"it fails where it uses {name}, which the program's main part sets up or changes, "
        "and that part does not get as far as the test; mark it by hand"
        for name in undefined | plan.changed_after_the_call(variables)
    }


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

"""Evaluating the expression of `-e` in a program that is loaded."""

from __future__ import annotations

import ast
import sys
import threading
import types
from collections import deque

from .answers import log_values, yielded_by
from .canvas import CANVAS
from .kinds import module_of
from .settings import Settings
from .threads import TracedProcess

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import AsyncIterator
    from typing import Any

HELD_BACK_CALL = compile("function(*arguments, **named)", "<-e>", "eval")
GATHERER = ast.parse("lambda f, /, *arguments, **named: (f, arguments, named)", mode="eval").body


class Case:
    """An expression, with any statements before it."""

    def __init__(self, code: str, number: str, is_tested: bool) -> None:
        self.number = number  # The cases with one number use the same names.
        self.tree = ast.parse(code, "<-e>")
        *statements, last = self.tree.body or [ast.Pass()]
        if not isinstance(last, ast.Expr):
            raise SyntaxError("the last statement is not an expression")
        self.set_up = compiled(ast.Module(statements, []), "exec") if statements else None
        body = last.value
        self.holds_back_call = is_tested and isinstance(body, ast.Call)
        if is_tested and isinstance(body, ast.Call):
            # `f(1, k=2)` becomes an expression whose value is `f, (1,), {"k": 2}`.
            gathered = ast.Call(GATHERER, [body.func, *body.args], body.keywords)
            body = ast.copy_location(gathered, body)
        self.expression = compiled(ast.Expression(body), "eval")


def compiled(tree: ast.Module | ast.Expression, mode: str) -> types.CodeType:
    code: types.CodeType = compile(tree, "<-e>", mode, dont_inherit=True)
    return code


def read_cases(settings: Settings) -> list[Case]:
    """docs/recorders.md describes their file. Without one, the expression is the only case."""
    if not settings.cases:
        return [Case(settings.expression, "", bool(settings.tested))]
    with open(settings.cases, "rb") as file:
        entries = [entry.partition("\t") for entry in file.read().decode().split("\0")[:-1]]
    return [Case(code, number, bool(settings.tested)) for number, _, code in entries]


def evaluate(run: TracedProcess, cases: list[Case], variables: dict[str, Any]) -> None:
    if not run.settings.is_off:
        CANVAS.start(run.log, run.settings.only_counts)
        threading.settrace(run.start_thread)
        sys.settrace(run.start_thread)
    for case in cases:
        evaluate_case(run, case, variables)
        if len(cases) > 1:
            run.end_case()


def evaluate_case(run: TracedProcess, case: Case, variables: dict[str, Any]) -> None:
    if case.set_up is not None:
        exec(case.set_up, variables)
    result, given = eval(case.expression, variables), []
    if case.holds_back_call:
        function, arguments, named = result
        given = [*receiver_of(function), *arguments, *named.values()]
        log_values(run.log, "before", given)
        if receiver_of(function):
            log_values(run.log, "method", [])
        result = eval(
            HELD_BACK_CALL, {"function": function, "arguments": arguments, "named": named}
        )
    result = run_to_its_end(result, keeps_items=bool(run.settings.tested))
    if run.settings.tested:
        log_values(run.log, "after", given)
        log_values(run.log, "result", [result])


def receiver_of(function: object) -> list[object]:
    return [function.__self__] if type(function) is types.MethodType else []


def run_to_its_end(result: Any, keeps_items: bool, depth: int = 0) -> object:
    """Calling a generator or a coroutine runs none of its code. Gives what it comes to."""
    room = None if keeps_items else 0
    if type(result) is tuple and depth == 0:  # As in -e 'f(1), f(2)'.
        return tuple([run_to_its_end(item, keeps_items, depth + 1) for item in result])
    if keeps_items and is_plain_iterator(type(result)):
        return yielded_by(result)
    if type(result) is types.GeneratorType:
        return list(deque(result, 0))
    if type(result) is types.CoroutineType:
        return __import__("asyncio").run(result)
    if type(result) is types.AsyncGeneratorType:
        return __import__("asyncio").run(drain(result, room))
    return result


def is_plain_iterator(kind: type) -> bool:
    """A file is an iterator too, but is no result."""
    return module_of(kind) in ("builtins", "itertools") and "__next__" in vars(kind)


async def drain(generator: AsyncIterator[object], room: int | None) -> list[object]:
    items: deque[object] = deque([], room)
    async for item in generator:
        items.append(item)
    return list(items)

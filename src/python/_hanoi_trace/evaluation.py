"""Evaluating the expression of `-e` in a program that is loaded."""

from __future__ import annotations

import ast
import sys
import threading
import types
from collections import deque

from .answers import log_values, yielded_by
from .kinds import module_of
from .threads import TracedProcess

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import AsyncIterator
    from typing import Any

HELD_BACK_CALL = compile("function(*arguments, **named)", "<-e>", "eval")


def evaluate(run: TracedProcess, expression: ast.Expression, variables: dict[str, Any]) -> None:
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

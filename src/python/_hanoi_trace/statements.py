"""The statement to which each instruction of a function belongs."""

from __future__ import annotations

import _ast
import dis
import types
from bisect import bisect_left, bisect_right

from .syntax import nodes_in, nodes_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LOOPS = (_ast.For, _ast.AsyncFor, _ast.While)
WITHS = (_ast.With, _ast.AsyncWith)
PLAIN_PARTS = (
    *(_ast.Name, _ast.Constant, _ast.Subscript, _ast.Tuple, _ast.Compare, _ast.BinOp, _ast.BoolOp),
    *(_ast.UnaryOp, _ast.cmpop, _ast.operator, _ast.boolop, _ast.unaryop, _ast.Load),
)


class Statement:
    """A simple statement, or the head of one that has a body. `except` and `case` count too."""

    def __init__(self, start: _ast.stmt | _ast.expr, node: _ast.AST) -> None:
        self.line, self.column = start.lineno, start.col_offset
        self.is_a_loop = isinstance(node, LOOPS)
        self.only_sets_variables = only_sets_variables(node)
        self.counter = counter_of(node)
        # Python comes back to the line of a `with` from these, as its body ends.
        self.guarded_lines = range(0)
        if isinstance(node, WITHS):
            self.guarded_lines = range(node.lineno, (node.end_lineno or 0) + 1)


def only_sets_variables(statement: _ast.AST) -> bool:
    """Whether it changes no object, as long as it runs none of the user's own operators."""
    if isinstance(statement, (_ast.If, _ast.While)):
        return is_plain(statement.test)
    if isinstance(statement, _ast.Assign):
        targets, value = statement.targets, statement.value
    elif isinstance(statement, _ast.For) and is_a_call_of("range", statement.iter):
        targets, value = [statement.target], statement.iter
    else:
        return False
    return all(isinstance(it, _ast.Name) for it in targets) and is_plain(value)


def counter_of(statement: _ast.AST) -> str:
    """`i` for `i += 1`. That changes no object if `i` is an integer, but does if it is a list."""
    if isinstance(statement, _ast.AugAssign) and is_plain(statement.value):
        return getattr(statement.target, "id", "")
    return ""


def is_plain(expression: _ast.AST) -> bool:
    return all(
        isinstance(it, PLAIN_PARTS) or is_a_call_of("range", it) or is_a_call_of("len", it)
        for it in nodes_in(expression)
    )


def is_a_call_of(name: str, node: _ast.AST) -> bool:
    return isinstance(node, _ast.Call) and getattr(node.func, "id", None) == name


def statements_of(source: bytes) -> list[Statement]:
    """They are in the order of the source."""
    found = []
    for node in nodes_of(source):
        if isinstance(node, (_ast.stmt, _ast.ExceptHandler)) or type(node).__name__ == "match_case":
            start: Any = getattr(node, "pattern", node)
            decorators = getattr(node, "decorator_list", None)
            found.append(Statement(decorators[0] if decorators else start, node))
    return sorted(found, key=lambda it: (it.line, it.column))


class Instructions:
    """Before Python 3.11 there are no columns, so each line counts as its first statement."""

    def __init__(self, code: types.CodeType, statements: list[Statement]) -> None:
        self.has_columns = hasattr(code, "co_positions")
        self.sets_shared_variables = False
        self.statement_at: dict[int, Statement] = {}
        # Python reports no line as a statement starts that follows another on its line.
        self.unreported_starts: set[int] = set()
        starts = [(it.line, it.column) for it in statements]
        line_starts = dict(dis.findlinestarts(code))
        line: int | None = None
        first_instructions: dict[int, object] = {}
        for instruction in dis.get_instructions(code):
            self.sets_shared_variables |= instruction.opname in ("STORE_GLOBAL", "STORE_DEREF")
            place = getattr(instruction, "positions", None)
            line = place.lineno if place else line_starts.get(instruction.offset, line)
            index = index_at(starts, line or 0, place.col_offset if place else None)
            if index < 0:
                continue
            self.statement_at[instruction.offset] = statements[index]
            # The compiler may copy a statement, as it does in `finally`.
            identity = instruction.opname, place
            is_first = first_instructions.setdefault(index, identity) == identity
            if place and is_first and index > 0 and starts[index - 1][0] == starts[index][0]:
                self.unreported_starts.add(instruction.offset)


def index_at(starts: list[tuple[int, int]], line: int, column: int | None) -> int:
    first_on_line = bisect_left(starts, (line, 0))
    if column is None and starts[first_on_line:] and starts[first_on_line][0] == line:
        return first_on_line
    return bisect_right(starts, (line, column or 0)) - 1

"""Counting work with a counter before each chosen statement.

This is several times faster than following every line, but it needs code that we compile ourselves.
"""

from __future__ import annotations

import ast
import types

from .work import Work

# A constant, since a name would show among the program's variables.
PLACEHOLDER = "the work that hanoi-trace counts"
# These are not counted, although a statement after them on the same line is.
NOT_COUNTED = (ast.Global, ast.Nonlocal, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def compile_with_counters(
    module: ast.Module, file: str, flags: int, lines: set[int], work: Work
) -> types.CodeType:
    """Adds 1 to `work` whenever the first statement on one of these lines starts."""
    CounterInserter(lines).visit(module)
    return with_work(compile(module, file, "exec", flags, True), work)


class CounterInserter(ast.NodeTransformer):
    def __init__(self, lines: set[int]) -> None:
        self.lines = set(lines)

    def visit(self, node: ast.AST) -> ast.AST | list[ast.AST]:
        if (
            not isinstance(node, ast.stmt)
            or node.lineno not in self.lines
            or isinstance(node, NOT_COUNTED)
        ):
            return self.generic_visit(node)
        self.lines.remove(node.lineno)
        counter = ast.parse(f"{PLACEHOLDER!r}.statements_started += 1").body[0]
        for part in ast.walk(counter):
            ast.copy_location(part, node)
        return [counter, self.generic_visit(node)]


def with_work(code: types.CodeType, work: Work) -> types.CodeType:
    def replaced(constant: object) -> object:
        if type(constant) is types.CodeType:
            return with_work(constant, work)
        return work if type(constant) is str and constant == PLACEHOLDER else constant

    return code.replace(co_consts=tuple(map(replaced, code.co_consts)))

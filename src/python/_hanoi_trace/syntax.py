"""What the recorder needs to know of a file's syntax.

This uses the built-in `_ast`, since importing `ast` would slow the start of every program.
"""

from __future__ import annotations

import _ast
import _warnings
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# Python has already given any warning about the file, as it compiled the program.
NO_WARNINGS = ("ignore", None, Warning, None, 0)


class Clause:
    """The lines of an `except`, a `finally`, a `with` or a `try`."""

    def __init__(self, first_line: int, body: list[_ast.stmt]) -> None:
        self.line = first_line
        self.body = range(body[0].lineno, (body[-1].end_lineno or 0) + 1)
        self.heading = range(first_line, max(first_line + 1, self.body.start))
        self.is_on_one_line = self.body.start == first_line


class Syntax:
    """A file that does not parse counts as empty."""

    def __init__(self, source: bytes) -> None:
        self.tries: list[Clause] = []
        self.handlers: list[Clause] = []
        self.finallies: list[Clause] = []
        self.withs: list[Clause] = []
        # The line of each decorated `def`, by its name and the line of its first decorator.
        self.def_lines: dict[tuple[str, int], int] = {}
        # The names of its functions, variables, attributes and imports.
        self.names: set[str] = set()
        for node in nodes_of(source):
            self.add(node)

    def add(self, node: _ast.AST) -> None:
        if isinstance(node, _ast.Name):
            self.names.add(node.id)
        elif isinstance(node, _ast.Attribute):
            self.names.add(node.attr)
        elif isinstance(node, _ast.alias):
            self.names.add(node.name)
        elif isinstance(node, _ast.ImportFrom):
            self.names.add(node.module or "")
        elif isinstance(node, (_ast.FunctionDef, _ast.AsyncFunctionDef)):
            self.names.add(node.name)
            if node.decorator_list:
                self.def_lines[node.name, node.decorator_list[0].lineno] = node.lineno
        elif isinstance(node, _ast.ExceptHandler):
            self.handlers.append(Clause(node.lineno, node.body))
        elif isinstance(node, (_ast.With, _ast.AsyncWith)):
            self.withs.append(Clause(node.lineno, node.body))
        elif isinstance(node, _ast.Try):
            self.tries.append(Clause(node.lineno, node.body))
        # Python 3.11 added a second kind of `try`, which has this field too.
        if final_body := getattr(node, "finalbody", None):
            self.finallies.append(Clause(final_body[0].lineno, final_body))


def nodes_of(source: bytes) -> Iterator[_ast.AST]:
    filters = sys.modules.get("warnings", _warnings).filters
    filters.insert(0, NO_WARNINGS)
    try:
        return nodes_in(compile(source, "<source>", "exec", _ast.PyCF_ONLY_AST))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return nodes_in()
    finally:
        filters.remove(NO_WARNINGS)


def nodes_in(*trees: object) -> Iterator[_ast.AST]:
    """An outer node comes before those inside it."""
    pending = list(trees)
    while pending:
        item = pending.pop()
        if isinstance(item, _ast.AST):
            yield item
            pending.extend(vars(item).values())
        elif isinstance(item, list):
            pending.extend(item)

"""`%trace` and `%%trace`."""

from __future__ import annotations

import ast
import inspect
from typing import Any

from IPython.core.error import UsageError
from IPython.core.magic import Magics, line_cell_magic, magics_class, no_var_expand

from . import _options
from ._command import Error
from ._recorder import file_of, record
from ._run import Run


@magics_class
class TraceMagics(Magics):
    @no_var_expand
    @line_cell_magic
    def trace(self, line: str, cell: str | None = None) -> Run[Any]:
        """Traces an expression, or a whole cell, and shows its calls.

            %trace fib(5)
            %trace --max-depth 3 fib(20)
            %trace stack --at-call 4 fib(5)
            run = %trace -o tree.png fib(5)

        The options are those of the command `hanoi-trace`.
        """
        __tracebackhide__ = True
        try:
            if cell is None:
                options, expression = _options.parse_with_expression(line)
                run = trace_expression(self.shell, options, expression)
            else:
                options = _options.parse(line)
                run = trace_cell(self.shell, options, cell)
            for path in options.values_of("--output"):
                run._save(path, options)
        except Error as error:
            raise UsageError(str(error)) from None
        return run


def trace_expression(shell: Any, options: _options.Options, expression: str) -> Run[Any]:
    __tracebackhide__ = True
    code, namespace = compile(expression, "<%trace>", "eval"), shell.user_global_ns
    named = (
        namespace.get(it.id) for it in ast.walk(ast.parse(expression)) if isinstance(it, ast.Name)
    )
    files = (
        file_of(it)
        for it in named
        if callable(it) and getattr(inspect.unwrap(it), "__globals__", None) is namespace
    )
    return record(options, eval, (code, namespace, shell.user_ns), None, next(files, ""), namespace)


def trace_cell(shell: Any, options: _options.Options, cell: str) -> Run[Any]:
    """As in any cell, the value is that of a last statement which is an expression."""
    __tracebackhide__ = True
    # The first line keeps the others' numbers.
    source = shell.transform_cell(f"# %%trace\n{cell}")
    file = shell.compile.cache(source, len(shell.history_manager.input_hist_raw) - 1)
    statements = ast.parse(source, file).body
    last = statements[-1] if statements else None
    value = last.value if isinstance(last, ast.Expr) else ast.parse("None", mode="eval").body
    if isinstance(last, ast.Expr):
        statements.pop()
    parts = [
        shell.compile(ast.Module(statements, []), file, "exec"),
        shell.compile(ast.Expression(value), file, "eval"),
    ]
    namespace = shell.user_global_ns
    return record(options, run_in_turn, (parts, namespace, shell.user_ns), None, file, namespace)


def run_in_turn(parts: list[Any], namespace: dict[str, Any], own: dict[str, Any]) -> Any:
    __tracebackhide__ = True
    exec(parts[0], namespace, own)
    return eval(parts[1], namespace, own)

"""`%trace` and `%%trace`."""

from __future__ import annotations

import ast
import dis
import inspect
import linecache
import sys
from typing import Any

from IPython.core.error import UsageError
from IPython.core.magic import (
    Magics,
    line_cell_magic,
    magics_class,
    needs_local_scope,
    no_var_expand,
)

from . import _options, _tracebacks
from ._cells import display
from ._command import Error
from ._recorder import file_of, record
from ._run import Run

EXPRESSION_FILE = "<%trace>"


@magics_class
class TraceMagics(Magics):
    @no_var_expand
    @needs_local_scope
    @line_cell_magic
    def trace(
        self, line: str, cell: str | None = None, local_ns: dict[str, Any] | None = None
    ) -> Run[Any]:
        """Traces an expression, or a whole cell, and shows its calls.

            %trace fib(5)
            %trace --max-depth 3 fib(20)
            %trace stack --at-call 4 fib(5)
            run = %trace -o tree.png fib(5)

        The options are those of the command `hanoi-trace`.
        """
        __tracebackhide__ = True
        try:
            run = trace_and_save(self.shell, _options.without_ending(line), cell, local_ns)
        except Error as error:
            raise UsageError(str(error)) from None
        except BaseException as error:
            _tracebacks.drop_our_frames(error)
            raise
        if cell is None and is_result_discarded():
            display(run)
        return run


def is_result_discarded() -> bool:
    """IPython shows the value of a cell's last line, and drops that of any other statement."""
    frame = sys._getframe()
    while frame.f_back and frame.f_code.co_name != "run_line_magic":
        frame = frame.f_back
    if (caller := frame.f_back) is None:
        return False
    later = (it for it in dis.get_instructions(caller.f_code) if it.offset > caller.f_lasti)
    return next(later).opname == "POP_TOP"


def trace_and_save(
    shell: Any, line: str, cell: str | None, variables: dict[str, Any] | None
) -> Run[Any]:
    if cell is None:
        options, expression = _options.parse_with_expression(line)
        run = trace_expression(shell, options, expression, variables or shell.user_ns)
    else:
        options = _options.parse(line)
        run = trace_cell(shell, options, cell)
    for path in options.values_of("--output"):
        run._save(path, options)
    return run


def trace_expression(
    shell: Any, options: _options.Options, expression: str, variables: dict[str, Any]
) -> Run[Any]:
    """`variables` are those of the function in which the magic stands, or else the notebook's."""
    code = compile(expression, EXPRESSION_FILE, "eval")
    # With this, a traceback can quote the expression.
    linecache.cache[EXPRESSION_FILE] = len(expression), None, [f"{expression}\n"], EXPRESSION_FILE
    notebook = shell.user_global_ns
    # A comprehension in the expression would not see separate local variables.
    scope = notebook if variables is notebook else {**notebook, **variables}
    named = (scope.get(it.id) for it in ast.walk(ast.parse(expression)) if isinstance(it, ast.Name))
    files = (
        file_of(it)
        for it in named
        if callable(it) and getattr(inspect.unwrap(it), "__globals__", None) is notebook
    )
    return record(options, eval, (code, scope), None, next(files, ""), [notebook, scope])


def trace_cell(shell: Any, options: _options.Options, cell: str) -> Run[Any]:
    """As in any cell, the value is that of a last statement which is an expression."""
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
    return record(options, run_in_turn, (parts, namespace, shell.user_ns), None, file, [namespace])


def run_in_turn(parts: list[Any], namespace: dict[str, Any], own: dict[str, Any]) -> Any:
    exec(parts[0], namespace, own)
    return eval(parts[1], namespace, own)

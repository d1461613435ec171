"""Which statements at the top of a file run under -e. docs/inferences.md has the rule."""

from __future__ import annotations

import ast
import builtins
import enum
import os
import types
from collections import Counter

from .effects import FUNCTIONS, Call, CallGraph, Effects, callee_of, names_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

SETTINGS = {"setrecursionlimit", "set_int_max_str_digits", "stack_size", "seed", "getcontext"}
INPUT = {"input", "stdin", "getpass", "fileinput"}
# A method `add` that calls the `add` of a set would seem to recurse.
BUILT_IN_METHODS = {f".{name}" for kind in (list, set, dict) for name in vars(kind)}
UNCHANGING = (int, float, str, bytes, range, type(None), type, types.FunctionType)


class Reason(enum.Enum):
    """Why a statement is left out."""

    MAIN_BLOCK = "it is the main block"
    INPUT = "it needs input"
    CALL = "it calls the traced function"
    TAIL = "it comes after the data is set up"


class Statement:
    def __init__(self, tree: ast.stmt, graph: CallGraph) -> None:
        self.tree = tree
        self.own = Effects(tree)
        # `fib = memoize(fib)` only wraps the function.
        self.calls = [
            call
            for call in self.own.calls
            if call.callee not in self.own.binds or not is_handed_over(call)
        ]
        self.callees = graph.reached_from(self.calls)
        effects = [self.own, *graph.bodies_of(self.callees)]
        self.reads = {name for it in effects for name in it.reads}
        self.binds = {name for it in effects for name in it.binds}
        self.attributes = {name for it in effects for name in it.attributes}
        self.assigns_into = {name for it in effects for name in it.assigns_into} & self.reads
        self.changes_objects = any(it.changes_objects for it in effects)
        # What the functions and classes that it defines will read, once they are called.
        functions = (node for node in ast.walk(tree) if isinstance(node, FUNCTIONS))
        self.later_reads = {name for it in functions for name in Effects(it, True).reads}
        self.left_out: Reason | None = None
        if isinstance(tree, ast.ClassDef):
            self.binds = {tree.name}

    def is_main_block(self) -> bool:
        test = self.tree.test if isinstance(self.tree, ast.If) else None
        is_equation = isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.Eq)
        return test is not None and is_equation and "__name__" in names_in(test)

    def reads_input(self) -> bool:
        opened = (call.node.args[:1] for call in self.calls if call.callee == "open")
        opens_input = any(getattr(first, "value", None) == 0 for it in opened for first in it)
        return opens_input or bool(INPUT & self.reads) or "stdin" in self.attributes

    def sets_search_path(self) -> bool:
        return "sys" in self.own.reads and "path" in self.own.attributes

    def is_setting(self) -> bool:
        """It may matter to any code, whatever names that code uses."""
        names = self.own.reads | self.own.attributes
        return self.sets_search_path() or "*" in self.binds or bool(SETTINGS & names)


class Plan:
    def __init__(self, module: ast.Module, expression: ast.Module, folder: str) -> None:
        self.module, self.graph = module, CallGraph(module)
        self.statements = [Statement(tree, self.graph) for tree in module.body]
        self.asked = Effects(expression, is_called=True)
        self.asked.reads |= Effects(expression).reads  # As in `root = insert(root, 1); size(root)`.
        self.entered = self.graph.reached_from(self.asked.calls)
        self.traced = {
            name for name in self.entered - BUILT_IN_METHODS if self.graph.recurses(name)
        }
        self.traced |= set(outermost_callees(expression)) - self.graph.classes

        self.own_imports: set[str] = set()
        self.libraries: set[str] = set()
        for name, source in imported_names(module):
            path = os.path.join(folder, source.partition(".")[0])
            is_own = os.path.isfile(f"{path}.py") or os.path.isdir(path)
            (self.own_imports if is_own else self.libraries).add(name)
        defined = {name for it in self.statements for name in it.binds}
        outside_main = [it for it in self.statements if not it.is_main_block()]
        self.definitions = Counter(name for it in outside_main for name in it.binds)
        self.defined = defined | vars(builtins).keys()
        self.data = defined - self.libraries - (self.graph.bodies.keys() - self.graph.classes)
        self.needed = self.names_reached(through_aliases=False)
        self.reached = self.names_reached(through_aliases=True)
        self.decide()

    def touched_by(self, statement: Statement) -> set[str]:
        names = statement.binds | statement.assigns_into | statement.reads & self.data
        # What comes from the user's other modules may share any of their data.
        is_foreign = "*" in self.own_imports and statement.reads - self.defined
        return names | self.own_imports if is_foreign or names & self.own_imports else names

    def names_reached(self, through_aliases: bool) -> set[str]:
        """After `cur = root`, a change to `cur` may be one to `root`. That is an alias."""
        touching: dict[str, list[Statement]] = {}
        for statement in self.statements:
            for name in self.touched_by(statement):
                touching.setdefault(name, []).append(statement)
        names = {"*", *self.asked.reads}
        pending = [*names]
        while pending:
            name = pending.pop()
            for statement in touching.get(name, []):
                found = self.touched_by(statement) if through_aliases else set()
                if name in statement.binds:
                    found = found | statement.reads | statement.later_reads
                if not self.calls_traced(statement):
                    found = found | statement.reads & self.data
                pending += found - names
                names |= found
        return names

    def decide(self) -> None:
        """The first reason that fits decides."""
        touching = [it for it in self.statements if self.touches_what_is_reached(it)]
        builders = self.builders()
        for_settings = {name for it in self.statements if it.is_setting() for name in it.reads}
        read_values: set[str] = set()
        is_in_tail = not touching
        for statement in self.statements:
            if statement.is_main_block():
                statement.left_out = Reason.MAIN_BLOCK
            elif statement.reads_input() or statement.reads & read_values - defined_first(
                statement
            ):
                statement.left_out = Reason.INPUT
                read_values |= statement.binds
            elif self.defines_alone(statement) or statement in builders:
                pass
            elif self.calls_traced(statement):
                statement.left_out = Reason.CALL
            elif is_in_tail and not statement.is_setting() and not statement.binds & for_settings:
                statement.left_out = Reason.TAIL
            if statement.left_out is None:
                read_values -= statement.binds
            is_in_tail = is_in_tail or statement is touching[-1]

    def touches_what_is_reached(self, statement: Statement) -> bool:
        return self.calls_traced(statement) or bool(self.touched_by(statement) & self.reached)

    def calls_traced(self, statement: Statement) -> bool:
        # `sys.path.insert(…)` is no call of a tree's `insert`.
        return bool(statement.callees & self.traced) and not statement.sets_search_path()

    def defines_alone(self, statement: Statement) -> bool:
        return any(self.definitions[name] == 1 for name in statement.binds & self.needed)

    def builders(self) -> list[Statement]:
        """Those that call the traced function repeatedly, on data that the expression names."""
        counts = {it: self.building_calls(it) for it in self.statements if not it.is_main_block()}
        return [it for it, calls in counts.items() if calls] if sum(counts.values()) > 1 else []

    def building_calls(self, statement: Statement) -> int:
        """How often it calls the traced function on that data. A loop counts as twice."""
        named = self.asked.reads & self.data - self.graph.classes - self.entered_functions()
        count = 0
        for call in self.leading_to_traced(statement.calls):
            helpers = self.graph.bodies_of(self.graph.reached_from([call]) - self.entered)
            inner = [it for helper in helpers for it in self.leading_to_traced(helper.calls)]
            given = names_in(call.node).union(*(helper.reads for helper in helpers))
            if any(self.prints_a_result(it, named) for it in [statement.own, *helpers]):
                return 0
            if given & named:
                is_repeated = len(inner) > 1 or any(it.in_loop for it in [call, *inner])
                count += 2 if is_repeated else 1
        return count

    def entered_functions(self) -> set[str]:
        return {call.callee for call in self.asked.calls if not is_handed_over(call)}

    def leading_to_traced(self, calls: list[Call]) -> list[Call]:
        return [call for call in calls if self.graph.reached_from([call]) & self.traced]

    def prints_a_result(self, effects: Effects, data: set[str]) -> bool:
        calls: set[ast.AST] = {call.node for call in self.leading_to_traced(effects.calls)}
        results: set[str] = set()
        for node in ast.walk(effects.tree):
            if isinstance(node, ast.Assign) and calls.intersection(ast.walk(node.value)):
                results |= names_in(node.targets[0]) - data
        prints = [call.node for call in effects.calls if call.callee in ("print", ".write")]
        return any(calls.intersection(ast.walk(it)) or names_in(it) & results for it in prints)

    def data_changed_by(self, statement: Statement, variables: dict[str, Any]) -> str | None:
        """A name that the expression reaches, if this statement could have changed its data."""
        changed = statement.binds & self.needed
        if statement.changes_objects or statement.callees & self.own_imports:
            given = statement.reads & self.reached & self.data & variables.keys()
            changed |= {name for name in given if not issubclass(type(variables[name]), UNCHANGING)}
        return min(changed & self.needed or changed, default=None)

    def bound_by_left_out(self) -> set[str]:
        return {name for it in self.statements if it.left_out for name in it.binds}

    def demonstration_data(self) -> set[str]:
        """What the main part passes to the traced function. Using that by its name is a mistake."""
        inner = {node for it in self.graph.bodies_of(self.entered) for node in ast.walk(it.tree)}
        passed: set[str] = set()
        for node in set(ast.walk(self.module)) - inner:
            if isinstance(node, ast.Call) and callee_of(node.func) in self.traced:
                passed = passed.union(*map(names_in, [*node.args, *node.keywords]))
        return passed & self.data & self.bound_by_left_out() - self.asked.reads

    def changed_after_the_call(self, variables: dict[str, Any]) -> set[str]:
        """What is tidied up after the call that is left out, as by `log.close()`."""
        calls = [it.tree.lineno for it in self.statements if it.left_out and self.calls_traced(it)]
        later = [it for it in self.statements if calls and it.tree.lineno > calls[0]]
        changed = (self.data_changed_by(it, variables) for it in later if it.left_out is None)
        return {name for name in changed if name in self.data}

    def why_undefined(self, name: str) -> str:
        for statement in self.statements:
            if statement.left_out is not None and name in statement.binds:
                line, reason = statement.tree.lineno, statement.left_out.value
                return (
                    f"without line {line}, which is left out since {reason}; write its value in -e"
                )
        return "at the top level of the program; check its name and its indentation"


def is_handed_over(call: Call) -> bool:
    return callee_of(call.node.func) != call.callee


def defined_first(statement: Statement) -> set[str]:
    """A loop's own variables hide the values that those names had before it."""
    loops = (node for node in ast.walk(statement.tree) if isinstance(node, ast.For))
    return {name for loop in loops for name in names_in(loop.target) - names_in(loop.iter)}


def outermost_callees(node: ast.AST) -> Iterator[str]:
    """`height` for `print(height(Node(1)))`."""
    if isinstance(node, ast.Call) and callee_of(node.func) not in vars(builtins):
        yield callee_of(node.func)
    else:
        for child in ast.iter_child_nodes(node):
            yield from outermost_callees(child)


def imported_names(module: ast.Module) -> Iterator[tuple[str, str]]:
    """Each name that an import binds, with the module that it comes from."""
    for node in ast.walk(module):
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            for alias in node.names:
                source = node.module if isinstance(node, ast.ImportFrom) else alias.name
                yield (alias.asname or alias.name).partition(".")[0], source or ""

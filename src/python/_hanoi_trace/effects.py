"""What a piece of source does when it runs, as far as its names tell."""

from __future__ import annotations

import ast

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
LOOPS = (ast.For, ast.While, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
# Other methods are taken to change their object only if their result is dropped.
CHANGING_METHODS = {".pop", ".popleft", ".popitem", ".setdefault"}


class Call:
    """One place at which something is called, or is handed over to be called."""

    def __init__(self, callee: str, node: ast.Call, in_loop: bool) -> None:
        self.callee = callee  # `f` for a function or a class, and `.f` for a method.
        self.node = node
        self.in_loop = in_loop


class Effects:
    """Those of a statement, without the functions that it only defines, or of a function's body."""

    def __init__(self, tree: ast.AST, is_called: bool = False) -> None:
        self.tree, self.is_called = tree, is_called
        self.reads: set[str] = set()
        self.binds: set[str] = set()
        self.attributes: set[str] = set()
        self.assigns_into: set[str] = set()  # `a` for `a.b = 1` and `a[0] = 1`.
        self.calls: list[Call] = []
        self.changes_objects = False
        self.locals: set[str] = set()
        self.declared_global: set[str] = set()
        pending = [(tree, False)]
        while pending:
            node, in_loop = pending.pop()
            self.note(node, in_loop)
            in_loop = in_loop or isinstance(node, LOOPS)
            pending.extend((child, in_loop) for child in self.parts_that_run(node))
        if is_called:
            self.locals |= self.binds - self.declared_global
            self.binds &= self.declared_global
        self.reads -= self.locals

    def note(self, node: ast.AST, in_loop: bool) -> None:
        if isinstance(node, ast.Name):
            (self.reads if isinstance(node.ctx, ast.Load) else self.binds).add(node.id)
        elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            if node is not self.tree or not self.is_called:
                self.binds.add(node.name)
        elif isinstance(node, ast.alias):
            self.binds.add((node.asname or node.name).partition(".")[0])
        elif isinstance(node, ast.arg):
            self.locals.add(node.arg)
        elif isinstance(node, ast.comprehension):
            self.locals |= names_in(node.target)
        elif isinstance(node, ast.Global):
            self.declared_global.update(node.names)
        elif isinstance(node, ast.AugAssign):
            self.reads |= names_in(node.target)
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            self.changes_objects |= isinstance(node.value.func, ast.Attribute)
        elif isinstance(node, ast.Call):
            self.note_call(node, in_loop)
        elif isinstance(node, (ast.Attribute, ast.Subscript)):
            if isinstance(node, ast.Attribute):
                self.attributes.add(node.attr)
            if not isinstance(node.ctx, ast.Load):
                self.changes_objects = True
                self.assigns_into |= names_in(node.value)

    def note_call(self, node: ast.Call, in_loop: bool) -> None:
        self.changes_objects |= callee_of(node.func) in CHANGING_METHODS
        self.calls.append(Call(callee_of(node.func), node, in_loop))
        # As in `map(fib, sizes)`. A name that is no function's leads nowhere.
        for argument in [*node.args, *(keyword.value for keyword in node.keywords)]:
            if isinstance(argument, ast.Lambda):
                self.calls.extend(Effects(argument, is_called=True).calls)
            elif isinstance(argument, ast.Name):
                self.calls.append(Call(argument.id, node, in_loop))

    def parts_that_run(self, node: ast.AST) -> Iterable[ast.AST]:
        if isinstance(node, FUNCTIONS) and not self.is_called:
            defaults = [*node.args.defaults, *filter(None, node.args.kw_defaults)]
            return defaults if isinstance(node, ast.Lambda) else defaults + node.decorator_list
        if isinstance(node, ast.comprehension):
            return [node.iter, *node.ifs]
        return ast.iter_child_nodes(node)


def callee_of(node: ast.AST) -> str:
    if isinstance(node, ast.Attribute):
        return f".{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


def names_in(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


class CallGraph:
    """The file's functions and methods. Those that share a name are taken for one."""

    def __init__(self, module: ast.Module) -> None:
        self.bodies: dict[str, list[Effects]] = {}
        self.classes: set[str] = set()
        for name, function in self.definitions(module, ""):
            self.bodies.setdefault(name, []).append(Effects(function, is_called=True))

    def definitions(self, scope: ast.AST, class_name: str) -> Iterator[tuple[str, ast.AST]]:
        for node in ast.iter_child_nodes(scope):
            if isinstance(node, ast.ClassDef):
                self.classes.add(node.name)
                yield from self.definitions(node, node.name)
            elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
                if class_name and node.name in ("__init__", "__new__", "__post_init__"):
                    yield class_name, node
                else:
                    yield f".{node.name}" if class_name else node.name, node
            elif isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda):
                yield callee_of(node.targets[0]), node.value
            elif not isinstance(node, ast.expr):
                yield from self.definitions(node, class_name)

    def reached_from(self, calls: Iterable[Call]) -> set[str]:
        """The callees, and all that those call."""
        reached: set[str] = set()
        pending = list(calls)
        while pending:
            callee = pending.pop().callee
            if callee not in reached:
                reached.add(callee)
                pending.extend(call for body in self.bodies_of([callee]) for call in body.calls)
        return reached

    def bodies_of(self, names: Iterable[str]) -> list[Effects]:
        return [body for name in names for body in self.bodies.get(name, [])]

    def recurses(self, name: str) -> bool:
        return any(name in self.reached_from(body.calls) for body in self.bodies_of([name]))

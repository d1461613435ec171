"""Finding the text of a file that its running code was compiled from.

A module's file may be edited while the kernel lives, with or without a reload. So a text counts
only if it compiles to the very code that runs.
"""

from __future__ import annotations

import ast
import dis
import gc
import linecache
import tokenize
import types
import warnings
from typing import Iterator

MOST_REMEMBERED = 8

# The texts that each file has had in earlier runs, the latest first.
remembered: dict[str, list[Version]] = {}


class Version:
    """One text of a file."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.codes: list[types.CodeType] = []
        # The defaults of each function that has some, by its first line.
        self.defaults: dict[tuple[str, int], list[ast.expr]] = {}
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                tree = ast.parse(text)
                self.codes = list(codes_in(compile(tree, "<version>", "exec", dont_inherit=True)))
        except (SyntaxError, ValueError, RecursionError):
            return
        for node in ast.walk(tree):
            if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)) and node.args.defaults:
                first_line = min(it.lineno for it in (node, *node.decorator_list))
                self.defaults[node.name, first_line] = node.args.defaults

    def has(self, code: types.CodeType) -> bool:
        # Before Python 3.11, equal code may stand on other lines.
        lines = list(dis.findlinestarts(code))
        is_here = any(it == code and list(dis.findlinestarts(it)) == lines for it in self.codes)
        return is_here and self.has_defaults_of(code)

    def has_defaults_of(self, code: types.CodeType) -> bool:
        """A default is kept by the function, and not by its code."""
        written = self.defaults.get((code.co_name, code.co_firstlineno), [])
        return all(
            type(value) is type(default.value) and value == default.value
            for function in (gc.get_referrers(code) if written else [])
            if type(function) is types.FunctionType
            for default, value in zip(written[::-1], (function.__defaults__ or ())[::-1])
            if isinstance(default, ast.Constant)
        )


def codes_in(code: types.CodeType) -> Iterator[types.CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from codes_in(constant)


def versions_of(file: str) -> list[Version]:
    """Returns all that are known, the current one first."""
    known = {it.text: it for it in remembered.get(file, [])}
    texts = dict.fromkeys([current_text(file), cached_text(file), *known])
    remembered[file] = [known.get(it) or Version(it) for it in texts][:MOST_REMEMBERED]
    return remembered[file]


def can_be_edited(file: str) -> bool:
    """A cell cannot. Python keeps its lines with no time of change."""
    entry = linecache.cache.get(file, ())
    return not file.startswith("<") and not (len(entry) > 1 and entry[1] is None)


def current_text(file: str) -> str:
    if not can_be_edited(file):
        return cached_text(file)
    try:
        with tokenize.open(file) as source:
            return source.read()
    except (OSError, SyntaxError, ValueError):
        return ""


def cached_text(file: str) -> str:
    """Python keeps the cells of a notebook where it keeps the lines of files."""
    return "".join(linecache.getlines(file))

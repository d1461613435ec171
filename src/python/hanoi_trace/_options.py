"""The command line's options, as a magic or `Run.save` is given them."""

from __future__ import annotations

import re
import shlex

from ._command import Error, about

WORD = re.compile(r"""\s*((?:[^\s'"]|'[^']*'|"[^"]*")+)""")
BEFORE_A_COMMENT = re.compile(r"""((?:[^'"]|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*")*?)(?<![^\s;)])#""")
LONG_NAMES = {"-e": "--eval", "-f": "--format", "-o": "--output"}
# These settle what is recorded, and no view needs them afterwards.
FOR_THE_RECORDER = ("--eval", "--function", "--work")


class Options:
    def __init__(self) -> None:
        self.command: str | None = None
        # Each one's long name, with its value if it takes one.
        self.given: list[tuple[str, str | None]] = []

    def take_from(self, text: str, ends_in_code: bool = False) -> str:
        """Takes a command and options from the start of a text, and gives the rest."""
        word, rest = next_word(text)
        if word in about()["commands"] and not (ends_in_code and is_code(text)):
            self.command, text = word, rest
        while re.match(r"\s*(--[a-z]|-[efo](\s|$))", text):
            word, text = next_word(text)
            name, equals, attached = word.partition("=")
            name, value = LONG_NAMES.get(name, name), attached if equals else None
            if takes_a_value(name) and value is None:
                if not text.strip():
                    raise Error(f"{name} needs a value")
                value, text = next_word(text)
            self.given.append((name, value))
        return text.strip()

    def values_of(self, name: str) -> list[str]:
        return [value or "" for known, value in self.given if known == name]

    def items_of(self, name: str) -> list[str]:
        return [item.strip() for value in self.values_of(name) for item in value.split(",")]

    def asks_for_lines(self) -> bool:
        return "line" in self.values_of("--every") or bool(self.values_of("--at-line"))

    def without(self, *left_out: str) -> Options:
        options = Options()
        options.command = self.command
        options.given = [it for it in self.given if it[0] not in left_out]
        return options

    def words(self, *left_out: str) -> list[str]:
        """Those for a view of the recording."""
        kept = (it for it in self.given if it[0] not in (*FOR_THE_RECORDER, *left_out))
        return [name if value is None else f"{name}={value}" for name, value in kept]

    def words_for(self, command: str, *left_out: str) -> list[str]:
        """Without those that the command does not have."""
        return self.words(
            *left_out, *(name for name, _ in self.given if name not in about()["commands"][command])
        )


def parse(text: str) -> Options:
    options = Options()
    if rest := options.take_from(text):
        raise Error(f"'{rest}' is no option; give them as on the command line, as in --max-depth 3")
    return options


def parse_with_expression(line: str) -> tuple[Options, str]:
    """The options may stand before the expression, or after it."""
    options = Options()
    code = options.take_from(line, ends_in_code=True)
    for start in re.finditer(r"\s(--[a-z]|-[fo]\s)", code):
        if is_code(before := without_ending(code[: start.start()])):
            options.given += parse(code[start.start() :]).given
            code = before
            break
    expressions = [it for it in [code.strip(), *options.values_of("--eval")] if it]
    if len(expressions) != 1 or not is_code(expressions[0]):
        raise Error("give one expression, as in %trace fib(5), or start a cell with %%trace")
    return options, expressions[0].strip()


def without_ending(line: str) -> str:
    """Drops a comment and a semicolon, with which any line of Python may end."""
    found = BEFORE_A_COMMENT.match(line)
    return (found[1] if found else line).strip().rstrip("; ")


def takes_a_value(name: str) -> bool:
    for options in about()["commands"].values():
        if name in options:
            return bool(options[name])
    raise Error(f"there is no option {name}; 'hanoi-trace trace --help' lists them")


def next_word(text: str) -> tuple[str, str]:
    """A backslash is no escape, since it stands in the paths of Windows."""
    found = WORD.match(text)
    if not found:
        return "", text
    words = shlex.shlex(found[1], posix=True)
    words.whitespace_split, words.escape, words.commenters = True, "", ""
    return "".join(words), text[found.end() :]


def is_code(text: str) -> bool:
    try:
        compile(text.strip(), "<%trace>", "eval", dont_inherit=True)
    except (SyntaxError, ValueError):
        return False
    return True

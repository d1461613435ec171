"""The user's own code in a notebook, at the prompt or in a script."""

from __future__ import annotations

import os
import sys
import sysconfig
import types
from typing import Any

from _hanoi_trace.files import OWN_FILES, Files, lies_among_packages

from ._versions import Version, can_be_edited, current_text, versions_of

LIBRARIES = (
    *OWN_FILES,
    *(os.path.join(sysconfig.get_path(it), "") for it in ("stdlib", "platstdlib")),
)
PROMPTS = ("<stdin", "<console", "<python-input", "<ipython-input")


def shell() -> Any:
    """IPython's, if it is running."""
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


def display(value: object) -> None:
    sys.modules["IPython.display"].display(value)


class Cells(Files):
    """All code is the user's that is not installed. So is the file of the traced function."""

    def __init__(self, main_file: str) -> None:
        super().__init__(main_file)
        self.names: dict[str, str] = {}
        # For each file that can be edited, the texts that have all of its code that has run.
        self.versions: dict[str, list[Version]] = {}

    def is_the_users(self, file: str) -> bool:
        is_installed = file.startswith(LIBRARIES) or lies_among_packages(file)
        is_generated = file.startswith("<") and not file.startswith(PROMPTS)
        return file == self.main_file or not (is_installed or is_generated)

    def admit(self, code: types.CodeType) -> None:
        file = code.co_filename
        if self.is_the_users(file) and can_be_edited(file):
            if file not in self.versions:
                self.versions[file] = versions_of(file)
            text = self.text_of(file)
            self.versions[file] = [it for it in self.versions[file] if it.has(code)]
            if self.text_of(file) != text:
                self.sources.pop(file, None)
                self.parsed.pop(file, None)

    def text_of(self, file: str) -> str:
        """It is empty if the text that runs cannot be had."""
        if file not in self.versions:
            return current_text(file)
        return self.versions[file][0].text if self.versions[file] else ""

    def read(self, file: str) -> bytes:
        if not self.is_the_users(file):
            return b""
        # Even where there is no source, the calls are to be traced.
        return self.text_of(file).encode(errors="replace") or b"\n"

    def name_of(self, file: str) -> str:
        if file not in self.names:
            name = cell_name(file) or os.path.basename(file).strip("<>")
            # The ending tells the program which language the source is in.
            stem = name[: -len(".py")] if name.endswith(".py") else name
            is_taken = f"{stem}.py" in self.names.values()
            self.names[file] = f"{stem} ({len(self.names)}).py" if is_taken else f"{stem}.py"
        return self.names[file]

    def sources_by_name(self) -> list[tuple[str, str]]:
        return [(name, text) for file, name in self.names.items() if (text := self.text_of(file))]

    def notes(self) -> list[str]:
        return [
            f"{name} has changed since it was loaded, so "
            + ("this is its earlier source" if self.versions[file] else "its source is not shown")
            + ". Reload it to run the new code"
            for file, name in self.names.items()
            if file in self.versions and current_text(file) not in ("", self.text_of(file))
        ]


def cell_name(file: str) -> str | None:
    """`In[3]`"""
    describe = getattr(getattr(shell(), "compile", None), "format_code_name", None)
    described = describe and describe(file)
    return str(described[1]) if described else None

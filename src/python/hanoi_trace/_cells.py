"""The user's own code in a notebook, at the prompt or in a script."""

from __future__ import annotations

import linecache
import os
import sys
import sysconfig
from typing import Any

from _hanoi_trace.files import OWN_FILES, Files

LIBRARIES = (
    *OWN_FILES,
    *(os.path.join(sysconfig.get_path(it), "") for it in ("stdlib", "platstdlib")),
)
PROMPTS = ("<stdin", "<console", "<python-input", "<ipython-input")


def shell() -> Any:
    """IPython's, if it is running."""
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


def text_of(file: str) -> str:
    """Python keeps the cells of a notebook where it keeps the lines of files."""
    return "".join(linecache.getlines(file))


class Cells(Files):
    """All code is the user's that is not installed. So is the file of the traced function."""

    def __init__(self, main_file: str) -> None:
        super().__init__(main_file)
        self.names: dict[str, str] = {}
        self.texts: dict[str, str] = {}

    def read(self, file: str) -> bytes:
        is_installed = file.startswith(LIBRARIES) or "-packages" in file
        is_generated = file.startswith("<") and not file.startswith(PROMPTS)
        if file != self.main_file and (is_installed or is_generated):
            return b""
        self.texts[file] = text_of(file)
        # At the prompt there may be no source, but the calls are still to be traced.
        return self.texts[file].encode(errors="replace") or b"\n"

    def name_of(self, file: str) -> str:
        if file not in self.names:
            name = cell_name(file) or os.path.basename(file).strip("<>")
            # The ending tells the program which language the source is in.
            stem = name[: -len(".py")] if name.endswith(".py") else name
            is_taken = f"{stem}.py" in self.names.values()
            self.names[file] = f"{stem} ({len(self.names)}).py" if is_taken else f"{stem}.py"
        return self.names[file]

    def sources_by_name(self) -> list[tuple[str, str]]:
        return [
            (name, self.texts[file]) for file, name in self.names.items() if self.texts.get(file)
        ]


def cell_name(file: str) -> str | None:
    """`In[3]`"""
    describe = getattr(getattr(shell(), "compile", None), "format_code_name", None)
    described = describe and describe(file)
    return str(described[1]) if described else None

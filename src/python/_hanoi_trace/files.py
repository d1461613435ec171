"""Telling the user's own files from libraries, and from the recorder."""

from __future__ import annotations

import io
import os
import sys
import types

from .syntax import Syntax

WAYS_TO_SEE_A_DEATH = ("__del__", "weakref", "getrefcount", "gc", "tracemalloc")
# Beside this package lies what starts it: the package for notebooks, or else one of two scripts.
PARENT_FOLDER = os.path.dirname(os.path.dirname(__file__))
OWN_FILES = tuple(
    os.path.join(PARENT_FOLDER, name)
    for name in (
        f"_hanoi_trace{os.sep}",
        f"hanoi_trace{os.sep}",
        "confined",
        "evaluate.py",
        "sitecustomize.py",
    )
)


def lies_among_packages(path: str) -> bool:
    """Whether it leads through a folder into which pip or the system installs packages."""
    return not {"site-packages", "dist-packages"}.isdisjoint(path.split(os.sep))


def is_ours(frame: types.FrameType) -> bool:
    return frame.f_code.co_filename.startswith(OWN_FILES)


class Files:
    """Each is known by the name that its code gives."""

    def __init__(self, main_file: str) -> None:
        self.main_file = main_file
        self.sources: dict[str, list[bytes]] = {}
        self.parsed: dict[str, Syntax] = {}
        self.may_finalise = False  # Whether the program could tell when an object dies.

    def lines_of(self, file: str) -> list[bytes]:
        """It has none unless it is the user's."""
        if file not in self.sources:
            text = self.read(file)
            self.sources[file] = text.splitlines()
            # Most files do not even have these letters, and then need not be parsed.
            possible = [it for it in WAYS_TO_SEE_A_DEATH if it.encode() in text]
            self.may_finalise |= any(it in self.syntax_of(file).names for it in possible)
        return self.sources[file]

    def syntax_of(self, file: str) -> Syntax:
        if file not in self.parsed:
            self.parsed[file] = Syntax(b"\n".join(self.lines_of(file)))
        return self.parsed[file]

    def admit(self, code: types.CodeType) -> None:
        """Is told of each piece of code before its file is read for it."""

    def read(self, file: str) -> bytes:
        raise NotImplementedError

    def path_of(self, file: str) -> str:
        """As the lines of --work name it."""
        return file

    def name_of(self, file: str) -> str:
        """As a view shows it."""
        raise NotImplementedError


class ProgramFiles(Files):
    """A program, and the files in its folder that are not installed."""

    def __init__(self, program: str) -> None:
        super().__init__(program)
        self.name, self.real_program = os.path.basename(program), os.path.realpath(program)
        self.folder = os.path.dirname(self.real_program)
        # A submission may import from any folder of its private copy.
        self.root = os.path.realpath(os.environ.get("HANOI_TRACE_HOME", self.folder))
        prefixes = {
            os.path.realpath(it) + os.sep for it in (sys.prefix, sys.base_prefix, PARENT_FOLDER)
        }
        self.installed = tuple(it for it in prefixes if not (self.folder + os.sep).startswith(it))

    def read(self, file: str) -> bytes:
        path = self.path_of(file)
        is_beside = path.startswith(os.path.join(self.root, ""))
        is_installed = path.startswith(self.installed) or lies_among_packages(
            path[len(self.root) :]
        )
        if (path == self.real_program or is_beside and not is_installed) and os.path.isfile(path):
            with io.FileIO(path) as source:
                return source.readall()
        return b""

    def path_of(self, file: str) -> str:
        return self.real_program if file == self.main_file else os.path.realpath(file)

    def name_of(self, file: str) -> str:
        path = self.path_of(file)
        return self.name if path == self.real_program else os.path.relpath(path, self.folder)

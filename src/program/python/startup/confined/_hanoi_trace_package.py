"""Lets a submission's file import from the package that it lies in, as `python -m` would."""

from __future__ import annotations

import os
import sys


def join_package(home: str) -> None:
    """The program runs in its own folder, which lies somewhere below `home`."""
    own_folder, home = os.getcwd(), os.path.realpath(home)
    if not own_folder.startswith(os.path.join(home, "")):
        return
    names = os.path.relpath(own_folder, home).split(os.sep)
    # They come last, so that none of their files hides a library.
    sys.path.extend(os.path.join(home, *names[:count]) for count in reversed(range(len(names))))
    top = len(names) - 1
    while top > 0 and os.path.isfile(os.path.join(home, *names[:top], "__init__.py")):
        top -= 1
    sys.modules["__main__"].__package__ = ".".join(names[top:])

"""Running the `hanoi-trace` program, which makes every view."""

from __future__ import annotations

import functools
import json
import os
import shutil
import site
import subprocess
import sysconfig
from typing import Any

# src/cli/python_package.rs answers these.
QUESTION = "--answer-python-package"
ERROR_STATUS = 2


class Error(Exception):
    """The program has refused an option, or cannot make a view. The message says why."""


@functools.lru_cache(maxsize=None)
def location() -> str:
    """A kernel's own environment is often not on the path."""
    folders = [sysconfig.get_path("scripts")]
    if site.USER_SITE and __file__.startswith(site.USER_SITE):
        folders.insert(0, os.path.join(site.USER_BASE or "", "bin"))
        folders.insert(0, os.path.join(os.path.dirname(site.USER_SITE), "Scripts"))
    found = shutil.which("hanoi-trace", path=os.pathsep.join(folders)) or shutil.which(
        "hanoi-trace"
    )
    if found is None:
        raise Error(
            "the program hanoi-trace is not found; install its wheel again, or put it on the path"
        )
    return found


def run(arguments: list[str], given: bytes) -> tuple[bytes, str]:
    """Gives what it prints, and its hints."""
    # A kernel asks all its children for colour, which has no place in a string or a file.
    variables = {name: value for name, value in os.environ.items() if "COLOR" not in name}
    done = subprocess.run([location(), *arguments], input=given, capture_output=True, env=variables)
    said = done.stderr.decode(errors="replace")
    if done.returncode not in range(ERROR_STATUS) or done.returncode and said.startswith("error: "):
        # What follows an empty line is about the command line's usage.
        reason = said.strip().replace("error: ", "", 1).partition("\n\n")[0]
        raise Error(reason.replace("\n  [", " [") or "hanoi-trace was stopped")
    return done.stdout, said


def ask(topic: str, facts: dict[str, Any], attachment: bytes = b"") -> tuple[Any, bytes]:
    """Both the question and the answer are a line of JSON, with any attachment after it."""
    printed, _ = run([QUESTION], json.dumps({topic: facts}).encode() + b"\n" + attachment)
    answer, _, attachment = printed.partition(b"\n")
    return json.loads(answer), attachment


@functools.lru_cache(maxsize=None)
def about() -> dict[str, Any]:
    """The recorder's limits, and the options of each command."""
    answer: dict[str, Any] = ask("about", {})[0]
    return answer

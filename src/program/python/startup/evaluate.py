"""Loads a program without its main part, and traces an expression.

Usage: evaluate.py PROGRAM [ARGUMENT...]
"""

import sys

loaded_by_python = set(sys.modules)

from _hanoi_trace import expression  # noqa: E402

del sys.argv[0]
expression.trace(loaded_by_python)

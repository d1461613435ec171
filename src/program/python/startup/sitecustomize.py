"""Python imports this as it starts. It then runs the program with no frame of ours below it."""

import os
import sys

loaded_by_python = set(sys.modules)

from _hanoi_trace import launch  # noqa: E402

sys.path.remove(os.path.dirname(__file__))
ours = sys.modules.pop(__name__)
try:
    __import__(__name__)  # The system may have one too, which ours hides.
except ModuleNotFoundError:
    pass
finally:
    sys.modules.setdefault(__name__, ours)
    launch.trace_the_coming_program(loaded_by_python)

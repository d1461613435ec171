"""Ending the workers of `multiprocessing` without a signal.

Before version 6 of Landlock, a submission may not signal its own children.
"""

from __future__ import annotations

import _thread
import os
import time
from importlib import import_module
from typing import Any

NAP = 0.02


def adapt_multiprocessing() -> None:
    process = import_module("multiprocessing.process").BaseProcess
    run, terminate = process._bootstrap, process.terminate

    def run_until_asked_to_end(self: Any, *arguments: object, **named: object) -> Any:
        _thread.start_new_thread(end_on_request, ())
        return run(self, *arguments, **named)

    def terminate_or_ask(self: Any) -> None:
        terminate(self)
        try:
            os.kill(self.pid, 0)
        except ProcessLookupError:  # The sandbox says this of every process but the caller.
            open(request_to_end(self.pid), "w").close()

    process._bootstrap, process.terminate = run_until_asked_to_end, terminate_or_ask


def request_to_end(process: int) -> str:
    return os.path.join(os.environ["TMPDIR"], f"end-{process}")


def end_on_request() -> None:
    while not os.path.exists(request_to_end(os.getpid())):
        time.sleep(NAP)
    os._exit(1)

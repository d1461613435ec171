"""Sets `%trace fib(10)` in a running kernel beside `hanoi-trace slides` on the same function."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

from jupyter_client.manager import start_new_kernel

FIB = "def fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)\n"
ROUNDS = 30


def seconds_of(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def in_the_kernel(code):
    reply = kernel.execute_interactive(code, output_hook=lambda _: None)
    assert reply["content"]["status"] == "ok", reply


def by_the_command():
    subprocess.run(["hanoi-trace", "slides", "ten.py"], capture_output=True, check=True)


Path("ten.py").write_text(f"{FIB}fib(10)\n")
manager, kernel = start_new_kernel()
in_the_kernel(f"%load_ext hanoi_trace\n{FIB}")
rounds = [
    (seconds_of(by_the_command), seconds_of(lambda: in_the_kernel("%trace fib(10)")))
    for _ in range(ROUNDS + 1)
][1:]
manager.shutdown_kernel(now=True)
ratio = statistics.median(magic / command for command, magic in rounds)
command, magic = (1000 * statistics.median(times) for times in zip(*rounds))
sys.stdout.write(f"  {1:8.2f}x {command:9.1f} ms  hanoi-trace slides ten.py\n")
sys.stdout.write(f"  {ratio:8.2f}x {magic:9.1f} ms  %trace fib(10)\n")

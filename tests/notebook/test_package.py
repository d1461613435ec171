"""The package in a plain script, with only the standard library."""

import contextlib
import functools
import importlib
import io
import json
import linecache
import os
import signal
import subprocess
import sys
import tempfile
import threading
import traceback
import unittest
import weakref
from pathlib import Path
from unittest import mock

from hanoi_trace import Error, last_run, trace

# A test run in the background starts with interrupts ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)

SUM = "def f(n, last=1):\n    return n + f(n - 1) if n else last\n"
PRODUCT = "def f(n, last=1):\n    return n * f(n - 1) if n > 0 else last\n"


def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


@functools.lru_cache(maxsize=None)
def cached(n):
    return n if n < 2 else cached(n - 1) + cached(n - 2)


def down(n, at_the_bottom):
    return down(n - 1, at_the_bottom) if n else at_the_bottom()


def depth_reached(depth=0):
    try:
        return depth_reached(depth + 1)
    except RecursionError:
        return depth


def state():
    names = "stdout", "stderr", "stdin", "excepthook", "setrecursionlimit", "getrecursionlimit"
    hooks = sys.gettrace(), sys.getprofile(), threading._trace_hook, functools._lru_cache_wrapper
    limits = sys.getrecursionlimit(), signal.getsignal(signal.SIGINT)
    return [getattr(sys, name) for name in names], hooks, limits, cached


class Package(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        sys.settrace(lambda *_: None)
        self.addCleanup(sys.settrace, None)
        self.before = state()

    def tearDown(self):
        self.assertEqual(state(), self.before)

    def test_the_views_are_those_of_the_command_line(self):
        source = self.folder / "fib.py"
        source.write_text(
            "def fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)\nfib(5)\n"
        )
        run = trace(fib, n=5)
        self.assertEqual(run.value, 5)
        for name in "tree.txt", "tree.dot", "tree.svg", "tree.png", "tree.tex", "tree.mmd":
            run.save(self.folder / name)
            subprocess.run(["hanoi-trace", source, "-o", self.folder / f"own-{name}"], check=True)
            self.assertEqual(*[(self.folder / it).read_bytes() for it in (name, f"own-{name}")])
        self.assertEqual(f"{run}\n", (self.folder / "tree.txt").read_text("utf-8"))

    def test_every_view_can_be_saved(self):
        run = trace(fib, 2)
        for name, options, start in [
            ("run.html", "", b"<!doctype"),
            ("run.gif", "--width 200", b"GIF"),
            ("deck.pdf", "slides", b"%PDF"),
            ("sheet.pdf", "--blank results --paper a4", b"%PDF"),
            ("stack.txt", "stack --at-return 2", b"Call 2 of 3"),
            ("run.jsonl", "", b'{"event":"start"'),
        ]:
            run.save(self.folder / name, options)
            self.assertTrue((self.folder / name).read_bytes().startswith(start), name)
        for name in "run.html", "run.jsonl":
            saved = (self.folder / name).read_text("utf-8")
            self.assertIn(" fib(n):", saved)
            self.assertNotIn(" Package(", saved)
        with self.assertRaisesRegex(Error, "no option --colours"):
            run.save(self.folder / "tree.svg", "--colours")

    def test_it_works_on_the_callers_own_objects_and_prints_as_usual(self):
        items = []
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            run = trace(down, 2, lambda: print("é") or items.append(1) or items)
        self.assertIs(run.value, items)
        self.assertEqual((items, printed.getvalue()), ([1], "é\n"))
        self.assertIn("prints: é", str(run))

    def test_it_keeps_nothing_alive(self):
        class Box:
            pass

        box = Box()
        alive = weakref.ref(box)
        trace(lambda it: fib(2), [box])
        del box
        self.assertIsNone(alive())

    def test_hits_of_an_earlier_cache_are_shown(self):
        self.assertEqual(str(trace(cached, 5)).count("(cached)"), 3)

    def module(self, text):
        """Imports a new module, and returns it with its file."""
        file = self.folder / "algo.py"
        file.write_text(text)
        with mock.patch.object(sys, "path", [str(self.folder)]):
            module = importlib.import_module("algo")
        self.addCleanup(sys.modules.pop, "algo")
        return module, file

    def reload(self, module):
        with mock.patch.object(sys, "path", [str(self.folder)]):
            importlib.reload(module)

    def saved(self, run):
        run.save(self.folder / "run.jsonl")
        return (self.folder / "run.jsonl").read_text("utf-8")

    def test_a_folder_named_like_that_of_packages_is_the_users(self):
        self.folder /= "my-packages"
        self.folder.mkdir()
        module, _ = self.module(SUM)
        self.assertIn("f(0, 1)", str(trace(lambda: module.f(1))))

    def test_a_reloaded_module_shows_its_new_source(self):
        module, file = self.module(SUM)
        self.assertIn("n + f(", self.saved(trace(module.f, 3)))
        file.write_text(PRODUCT)
        self.reload(module)
        saved = self.saved(trace(module.f, 3))
        self.assertIn("n * f(", saved)
        self.assertNotIn("has changed", saved)

    def test_an_edit_with_no_reload_shows_the_source_that_ran(self):
        module, file = self.module(SUM)
        trace(module.f, 3)
        for edited in PRODUCT, f"\n\n{SUM}", SUM.replace("last=1", "last=2"), "def f(":
            file.write_text(edited)
            linecache.checkcache()
            saved = self.saved(trace(module.f, 3))
            self.assertEqual(json.loads(saved.splitlines()[0])["sources"], {"algo.py": SUM})
            self.assertIn("algo.py has changed since it was loaded", saved)

    def test_a_source_that_cannot_be_had_is_not_shown(self):
        module, file = self.module(SUM)
        file.write_text(PRODUCT)
        run = trace(module.f, 3)
        self.assertNotIn("def f", self.saved(run))
        self.assertIn("f(3, 1) → 7", str(run))
        self.assertIn("its source is not shown", str(run))

    def test_hits_of_a_cache_in_a_module_or_a_class_are_shown(self):
        module, _ = self.module(
            "from functools import lru_cache\n"
            "@lru_cache(None)\n"
            "def f(n): return n if n < 2 else f(n - 1) + f(n - 2)\n"
            "class A:\n"
            "    @lru_cache(None)\n"
            "    def f(self, n): return n if n < 2 else self.f(n - 1) + self.f(n - 2)\n"
        )
        caches = module.f, module.A.f
        for function in lambda: module.f(4), lambda: module.A().f(4):
            self.assertEqual(str(trace(function)).count("(cached)"), 2)
        self.assertEqual((module.f, module.A.f), caches)

    def test_a_traceback_has_none_of_our_frames(self):
        def endless(n):
            return endless(n + 1)

        try:
            trace(endless, 0)
        except RecursionError as error:
            names = [it.name for it in traceback.extract_tb(error.__traceback__)]
        # Before Python 3.11, the frame that raises an error again cannot be left out.
        own = ["trace"] if sys.version_info < (3, 11) else []
        self.assertEqual([it for it in names[1:] if it != "endless"], own)

    def test_an_exception_reaches_the_caller_and_the_run_is_kept(self):
        for error in KeyError(3), SystemExit(1), KeyboardInterrupt():

            def fail(error=error):
                raise error

            with self.assertRaises(type(error)) as caught:
                trace(down, 2, fail)
            self.assertIs(caught.exception, error)
            self.assertIn("3 calls", str(last_run()))

    def test_a_missing_base_case_ends_as_it_does_untraced(self):
        with self.assertRaises(RecursionError):
            trace(down, -1, None)
        self.assertIn("n goes -1, -2, -3", str(last_run()))

    def test_an_interrupt_stops_the_function(self):
        timer = threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT])
        with self.assertRaises(KeyboardInterrupt):
            timer.start()
            trace(fib, 60)
        self.assertIn("interrupted", str(last_run())[-400:])

    def test_a_limit_stops_the_recording_and_not_the_function(self):
        run = trace(lambda: (fib(26), depth_reached()))
        self.assertEqual(run.value[0], 121393)
        self.assertAlmostEqual(run.value[1], sys.getrecursionlimit(), delta=60)
        bundle = run._repr_mimebundle_()
        self.assertIn("The function itself went on", bundle["text/html"])
        self.assertIn("folded at depth", bundle["text/html"])
        self.assertLess(len(json.dumps(bundle)), 1_500_000)

    def test_a_decorator_is_told_how_to_call(self):
        with self.assertRaisesRegex(TypeError, r"as in trace\(fib, 5\)"):
            trace(fib)

    def test_it_works_at_the_prompt(self):
        typed = (
            "def f(n):\n    return n and f(n - 1)\n\nfrom hanoi_trace import trace\ntrace(f, 1)\n"
        )
        done = subprocess.run([sys.executable, "-i"], input=typed.encode(), capture_output=True)
        self.assertIn("2 calls, 2 of them different", done.stdout.decode(), done.stderr)


if __name__ == "__main__":
    unittest.main()

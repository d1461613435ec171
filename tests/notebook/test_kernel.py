"""The magics in a real kernel. KERNELS lists the Pythons to try, each with ipykernel."""

import json
import os
import sys
import tempfile
import unittest
from pathlib import Path

import nbconvert
import nbformat
from jupyter_client import KernelManager
from nbclient import NotebookClient

EXAMPLE = Path(__file__).parents[2] / "docs/examples/recursion.ipynb"
KERNELS = os.environ.get("KERNELS", sys.executable).split(os.pathsep)
FIB = "def fib(n):\n    if n < 2:\n        return n\n    return fib(n - 1) + fib(n - 2)"


def executed(notebook, python, **options):
    manager = KernelManager()
    manager.kernel_spec.argv[0] = python
    with tempfile.TemporaryDirectory() as folder:
        client = NotebookClient(
            notebook, manager, resources={"metadata": {"path": folder}}, **options
        )
        return client.execute(cleanup_kc=True)


def outputs_of(python, *sources):
    cells = [nbformat.v4.new_code_cell(it) for it in ("%load_ext hanoi_trace", FIB, *sources)]
    notebook = executed(nbformat.v4.new_notebook(cells=cells), python, allow_errors=True)
    return [cell.outputs for cell in notebook.cells[2:]]


def printed(outputs):
    return "".join(it.get("text", "") for it in outputs)


class Kernel(unittest.TestCase):
    def test_the_example_runs_and_is_exported(self):
        for python in KERNELS:
            notebook = executed(nbformat.read(EXAMPLE, 4), python)
            self.assertIn("5 calls, 4 of them different", printed(notebook.cells[-1].outputs))
            self.assertLess(len(nbformat.writes(notebook)), 800_000)
            page, _ = nbconvert.HTMLExporter().from_notebook_node(notebook)
            self.assertEqual(page.count("<iframe"), 2)
            self.assertIn(") + fib(n - ", notebook.cells[4].outputs[0].data["text/html"])
            latex, _ = nbconvert.LatexExporter().from_notebook_node(notebook)
            self.assertEqual(latex.count(".png}"), 3)

    def test_the_magics_take_the_options_of_the_command_line(self):
        for python in KERNELS:
            shown = outputs_of(
                python,
                "%trace -f text --max-depth 2 fib(4)",
                "%trace fib(len({1, 2, 3})) --work 3 -f text",
                "%trace stack --at-return 2 -f text -e 'fib(3)'",
                "run = %trace -o 'a b.dot' fib(2)\nprint(run.value, open('a b.dot').read())",
                "%%trace --work 3 -f text\ndef f(n):\n  x = n\n  return n and f(n - 1)\nf(1)",
                "%trace --at-line 3 --visit 2 -f text fib(3)",
                "%trace --every line fib(3)",
                "%trace --colours fib(1)",
                "%trace len([])",
            )
            texts = [it[-1].get("data", {}).get("text/plain", printed(it)) for it in shown]
            expected = [
                "fib(3) → 2 … 5 calls",
                "Work at each depth: 0 + 1 + 2 = 3",
                "return 1 + 0",
                "1 digraph",
                "Work at each depth: 1 + 1 = 2",
                "Line 3, visit 2 of 3: fib(0) is about to run it",
                "A traced run",
                "no option --colours",
                "None of your own functions",
            ]
            for text, words in zip(texts, expected):
                self.assertIn(words, text)

    def test_a_turtle_from_an_earlier_cell_draws_with_no_window(self):
        walk = "import turtle\npen = turtle.Turtle()\npen.left(90)\ndef walk(n):\n  pen.fd(n)"
        for python in KERNELS:
            shown = outputs_of(python, walk, *2 * ["%trace stack --at-return 1 -f json walk(5)"])
            texts = [it[-1].get("data", {}).get("text/plain", printed(it)) for it in shown[1:]]
            points = [[it["points"] for it in json.loads(text)["drawing"]] for text in texts]
            self.assertEqual(points, [[[[0, 0], [0, 5]]], [[[0, 5], [0, 10]]]])

    def test_a_magic_in_a_function_sees_its_variables(self):
        demo = (
            "n = 2\ndef demo(n):\n  run = %trace [fib(n) for _ in 'a']\n  print(run.value)\ndemo(6)"
        )
        for python in KERNELS:
            self.assertEqual(printed(outputs_of(python, demo)[0]), "[8]\n")

    def test_each_magic_that_stands_alone_shows_its_run_once(self):
        for python in KERNELS:
            shown = outputs_of(
                python,
                "%trace -f text fib(0)\n%trace -f text fib(1)",
                "for n in range(3):\n  %trace -f text fib(n)",
                "run = %trace fib(2)",
                "%trace -f text fib(len('# ;'));  # It's -f png",
                "%trace fib(3); -f text # why",
            )
            self.assertEqual([len(it) for it in shown], [2, 3, 0, 1, 1])
            for outputs in shown[3:]:
                self.assertIn("fib(3) → 2", outputs[0].data["text/plain"])

    def test_a_misuse_gets_one_line_of_help(self):
        misuses = {
            "": "give one expression",
            "x = fib(3)": "give one expression",
            "fib(3": "give one expression",
            "fib(1); fib(2)": "give one expression",
            "growth fib(3)": "give one expression",
            "fib": "Trace a call",
            "--max-depth": "needs a value",
            "--max-depth x fib(3)": "invalid value 'x'",
            "--theme pink fib(3)": "light, dark",
            "-f pdf fib(3)": "-o run.pdf",
            "--merged --at-call 2 fib(3)": "drop one of the two",
        }
        for python in KERNELS:
            shown = outputs_of(python, *(f"%trace {it}" for it in misuses))
            for [output], words in zip(shown, misuses.values()):
                said = output.get("text") or output.data["text/plain"]
                self.assertIn(words, said)
                self.assertNotIn("\n", said.strip())

    def test_a_failure_shows_the_run_and_leaves_the_kernel_as_it_was(self):
        state = (
            "(sys.gettrace(), sys.getprofile(), sys.stdout, sys.stderr, sys.getrecursionlimit())"
        )
        for python in KERNELS:
            _, failed, large, same = outputs_of(
                python,
                f"import sys\nbefore = {state}\ndef down(n): return down(n - 1)",
                "%trace down(3)",
                "%trace fib(20)",
                f"print(before == {state})",
            )
            self.assertEqual([it.output_type for it in failed], ["display_data", "error"])
            self.assertIn("RecursionError", failed[0].data["text/html"])
            self.assertEqual(failed[1].ename, "RecursionError")
            self.assertIn("folded at depth", large[0].data["text/html"])
            self.assertLess(len(json.dumps([failed, large])), 2_000_000)
            self.assertEqual(printed(same), "True\n")


if __name__ == "__main__":
    unittest.main()

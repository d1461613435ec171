"""Prints a nested JSON document as an outline, choosing the code by type."""

import json
from contextlib import contextmanager
from functools import singledispatch
from pathlib import Path

margin = []


@contextmanager
def section(title):
    print("".join(margin) + title)
    margin.append("|  ")
    try:
        yield
    finally:
        margin.pop()


@singledispatch
def outline(value, label):
    print("".join(margin) + f"{label}: {value}")
    return 1


@outline.register(dict)
def _(value, label):
    with section(label):
        return sum(outline(child, key) for key, child in value.items())


@outline.register(list)
def _(value, label):
    leaves = 0
    with section(f"{label} ({len(value)})"):
        for number, child in enumerate(value, start=1):
            leaves += outline(child, f"#{number}")
    return leaves


document = json.loads((Path(__file__).parent / "syllabus.json").read_text())
print(outline(document, "syllabus"), "leaves")

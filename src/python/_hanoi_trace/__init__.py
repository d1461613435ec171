"""Logs the calls of a Python program's own functions, as docs/recorders.md describes.

It needs only the standard library of Python 3.8. Importing `typing` would take longer than most
traced runs, so each module sets `TYPE_CHECKING` itself.
"""

"""A stand-in for Python's `turtle`, which logs its shapes and opens no window.

A program may branch on a turtle's answers, so each is worked out in the order of operations that
Python's own module uses, and comes out the same to the last bit.
"""

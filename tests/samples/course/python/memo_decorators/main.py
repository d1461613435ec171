"""Lecture 14: three ways to remember an answer."""

import functools


def counted(func):
    @functools.wraps(func)
    def wrapper(*args, **kwargs):
        wrapper.calls += 1
        return func(*args, **kwargs)

    wrapper.calls = 0
    return wrapper


class Memoize:
    def __init__(self, func):
        self.func = func
        self.table = {}

    def __call__(self, *args):
        if args not in self.table:
            self.table[args] = self.func(*args)
        return self.table[args]


@counted
def fib(n):
    """Return the nth Fibonacci number, slowly."""
    return n if n < 2 else fib(n - 1) + fib(n - 2)


@Memoize
def choose(n, k):
    if k in (0, n):
        return 1
    return choose(n - 1, k - 1) + choose(n - 1, k)


@functools.lru_cache(maxsize=None)
def catalan(n):
    if n == 0:
        return 1
    return sum(catalan(i) * catalan(n - 1 - i) for i in range(n))


if __name__ == "__main__":
    print(f"{fib.__name__}: {fib.__doc__}")
    print(f"fib(14) = {fib(14)} after {fib.calls} calls")
    print(f"choose(30, 12) = {choose(30, 12):,} with {len(choose.table)} entries")
    print(f"catalan(40) = {catalan(40)}")
    print(catalan.cache_info())

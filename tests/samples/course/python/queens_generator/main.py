from itertools import islice


def safe(placed, col):
    row = len(placed)
    return all(c != col and abs(c - col) != row - r for r, c in enumerate(placed))


def queens(n, placed=()):
    """Yield each solution as a tuple of columns."""
    if len(placed) == n:
        yield placed
        return
    for col in range(n):
        if safe(placed, col):
            yield from queens(n, (*placed, col))


def orderings(items):
    if not items:
        yield []
    for i, first in enumerate(items):
        for rest in orderings(items[:i] + items[i + 1 :]):
            yield [first] + rest


def draw(solution):
    for col in solution:
        print(" ".join("Q" if c == col else "." for c in range(len(solution))))


# Generators are lazy: only the first solution is ever searched for here.
draw(next(queens(8)))
print({n: len(list(queens(n))) for n in range(1, 7)})
for word in islice(map("".join, orderings("stop")), 5):
    print(word)

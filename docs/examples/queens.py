from __future__ import annotations

SIZE = 4


def place(queens: list[int]) -> bool:
    if len(queens) == SIZE:
        return True
    for column in range(SIZE):
        if is_safe(queens, column):
            if place(queens + [column]):
                return True
    return False


def is_safe(queens: list[int], column: int) -> bool:
    for rows, other in enumerate(reversed(queens), 1):
        if abs(column - other) in (0, rows):
            return False
    return True


print(place([]))

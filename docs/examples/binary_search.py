from __future__ import annotations

PRIMES = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47]


def search(key: int, low: int, high: int) -> int | None:
    if low > high:
        return None
    middle = (low + high) // 2
    print(f"look at {PRIMES[middle]}")
    if key < PRIMES[middle]:
        return search(key, low, middle - 1)
    if key > PRIMES[middle]:
        return search(key, middle + 1, high)
    return middle


print(search(31, 0, len(PRIMES) - 1))

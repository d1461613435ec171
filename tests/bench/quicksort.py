import random


def quicksort(a: list[int], lo: int, hi: int) -> None:
    if lo >= hi:
        return
    p = lo
    for j in range(lo, hi):
        if a[j] < a[hi]:
            a[p], a[j] = a[j], a[p]
            p += 1
    a[p], a[hi] = a[hi], a[p]
    quicksort(a, lo, p - 1)
    quicksort(a, p + 1, hi)


def shuffled(count: int) -> list[int]:
    return random.Random(1).sample(range(count), count)


if __name__ == "__main__":
    quicksort(shuffled(200), 0, 199)

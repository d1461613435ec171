"""A merge sort of n scrambled numbers, for the cost of counting work."""

from __future__ import annotations

import sys


def merge(left: list[int], right: list[int]) -> list[int]:
    merged, i, j = [], 0, 0
    while i < len(left) and j < len(right):
        if left[i] <= right[j]:  # COUNTED
            merged.append(left[i])
            i += 1
        else:
            merged.append(right[j])
            j += 1
    return merged + left[i:] + right[j:]


def sort(items: list[int]) -> list[int]:
    if len(items) < 2:
        return items
    half = len(items) // 2
    return merge(sort(items[:half]), sort(items[half:]))


def run(size: int) -> int:
    return sort([i * 7919 % 65537 for i in range(size)])[0]


if __name__ == "__main__":
    run(int(sys.argv[1]))

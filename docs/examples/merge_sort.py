from __future__ import annotations


def sort(items: list[int]) -> list[int]:
    if len(items) <= 1:
        return items
    half = len(items) // 2
    left = sort(items[:half])
    right = sort(items[half:])
    return merge(left, right)


def merge(left: list[int], right: list[int]) -> list[int]:
    merged = []
    while left and right:
        smaller = left if left[0] <= right[0] else right
        merged.append(smaller.pop(0))
    return merged + left + right


print(sort([5, 2, 6, 1, 4, 3]))

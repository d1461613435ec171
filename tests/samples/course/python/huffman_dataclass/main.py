from __future__ import annotations

import heapq
from collections import Counter
from dataclasses import dataclass, field


@dataclass(order=True, frozen=True)
class Tree:
    weight: int
    symbols: str
    left: Tree | None = field(default=None, compare=False, repr=False)
    right: Tree | None = field(default=None, compare=False, repr=False)

    def __add__(self, other: Tree) -> Tree:
        return Tree(self.weight + other.weight, self.symbols + other.symbols, self, other)

    @property
    def height(self) -> int:
        return 0 if self.left is None else 1 + max(self.left.height, self.right.height)

    @classmethod
    def from_text(cls, text: str) -> Tree:
        heap = [cls(count, symbol) for symbol, count in Counter(text).items()]
        heapq.heapify(heap)
        while len(heap) > 1:
            heapq.heappush(heap, heapq.heappop(heap) + heapq.heappop(heap))
        return heap[0]


def codes(tree: Tree, prefix: str = "") -> dict[str, str]:
    if tree.left is None:
        return {tree.symbols: prefix}
    return {**codes(tree.left, prefix + "0"), **codes(tree.right, prefix + "1")}


def main() -> None:
    message = "seven silver swans swam seaward"
    tree = Tree.from_text(message)
    table = codes(tree)
    print(tree, f"{tree.height=}")
    for symbol, bits in sorted(table.items(), key=lambda kv: (len(kv[1]), kv[0])):
        print(f"{symbol!r} {bits:>6}")
    print(sum(len(table[c]) for c in message), "bits instead of", 8 * len(message))


if __name__ == "__main__":
    main()

"""Recursions over many linked objects, for the cost of recording data."""

from __future__ import annotations


class Node:
    def __init__(self, key: int, left: Node | None, right: Node | None = None) -> None:
        self.key, self.left, self.right = key, left, right


class Cell:
    def __init__(self, key: int, rest: Cell | None) -> None:
        self.key, self.rest = key, rest


def length(cell: Cell | None) -> int:
    return 0 if cell is None else 1 + length(cell.rest)


def size(node: Node | None) -> int:
    return 0 if node is None else 1 + size(node.left) + size(node.right)


def chain(count: int) -> int:
    first = None
    for key in range(count):
        first = Cell(key, first)
    return length(first)


def tree(count: int) -> int:
    nodes: dict[int, Node] = {}
    for key in reversed(range(count)):
        nodes[key] = Node(key, nodes.pop(2 * key + 1, None), nodes.pop(2 * key + 2, None))
    return size(nodes[0])

from __future__ import annotations

from dataclasses import dataclass


@dataclass
class Node:
    key: int
    left: Node | None = None
    right: Node | None = None


def walk(node: Node) -> None:
    if node.left:
        walk(node.left)
    print(node.key)
    if node.right:
        walk(node.right)


walk(Node(4, Node(2, Node(1), Node(3)), Node(6, Node(5), Node(7))))

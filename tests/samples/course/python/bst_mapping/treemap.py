"""A sorted dictionary kept in a binary search tree."""

from collections.abc import Mapping


class TreeMap(Mapping):
    class _Node:
        __slots__ = ("key", "value", "left", "right")

        def __init__(self, key, value):
            self.key, self.value = key, value
            self.left = self.right = None

        def __iter__(self):
            if self.left is not None:
                yield from self.left
            yield self.key
            if self.right is not None:
                yield from self.right

    def __init__(self):
        self.__root = None
        self.lookups = 0

    def __setitem__(self, key, value):
        self.__root = self.__put(self.__root, key, value)

    def __put(self, node, key, value):
        if node is None:
            return self._Node(key, value)
        if key < node.key:
            node.left = self.__put(node.left, key, value)
        elif key > node.key:
            node.right = self.__put(node.right, key, value)
        else:
            node.value = value
        return node

    def __getitem__(self, key):
        def search(node):
            if node is None:
                raise KeyError(key)
            if key == node.key:
                return node.value
            return search(node.left if key < node.key else node.right)

        self.lookups += 1
        return search(self.__root)

    def __iter__(self):
        return iter(self.__root or ())

    def __len__(self):
        return sum(1 for _ in self)

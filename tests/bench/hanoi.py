"""The Hanoi of with_callviz.py, as it would be written without it. Usage: hanoi.py DISKS"""

import sys


def hanoi(n: int, source: str, target: str, spare: str) -> None:
    if n > 1:
        hanoi(n - 1, source, spare, target)
        hanoi(n - 1, spare, target, source)


hanoi(int(sys.argv[1]), "A", "C", "B")

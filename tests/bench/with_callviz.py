"""The call tree as hanoi.svg, drawn by the callviz package. Usage: with_callviz.py DISKS"""

import sys

from callviz import callviz


@callviz(_format="svg", show_link_value=False)
def hanoi(n: int, source: str, target: str, spare: str) -> None:
    if n > 1:
        hanoi(n - 1, source, spare, target)
        hanoi(n - 1, spare, target, source)


hanoi(int(sys.argv[1]), "A", "C", "B")

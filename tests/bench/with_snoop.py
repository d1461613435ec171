"""The yardstick for the player by lines: snoop writes each line of the same quicksort as text."""

import quicksort
import snoop

with open("theirs.txt", "w") as text:
    snoop.install(out=text)
    snoop.snoop(depth=1000)(quicksort.quicksort)(quicksort.shuffled(200), 0, 199)

import random

import sorts.merge
from sorts.quick import quicksort


class Card:
    comparisons = 0

    def __init__(self, rank):
        self.rank = rank

    def __lt__(self, other):
        Card.comparisons += 1
        return self.rank < other.rank

    def __repr__(self):
        return f"<{self.rank}>"


random.seed(101)
ranks = [int(random.random() * 100) for _ in range(40)]

for algorithm in (sorts.merge.merge_sort, quicksort):
    hand = [Card(r) for r in ranks]
    Card.comparisons = 0
    algorithm(hand)
    assert [c.rank for c in hand] == sorted(ranks)
    print(algorithm.__name__.ljust(12), Card.comparisons, hand[:6])

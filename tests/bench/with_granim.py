"""The sort of quicksort.py, as a page of granim-viz."""

import granim
import quicksort

quicksort.quicksort = granim.animate(debug=True, out="theirs.html", show=False)(quicksort.quicksort)
quicksort.quicksort(granim.array(quicksort.shuffled(200)), 0, 199)

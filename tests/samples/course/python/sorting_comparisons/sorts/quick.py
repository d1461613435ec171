def _partition(a, lo, hi):
    wall = lo
    for i in range(lo, hi):
        if a[i] < a[hi]:
            a[i], a[wall] = a[wall], a[i]
            wall += 1
    a[wall], a[hi] = a[hi], a[wall]
    return wall


def quicksort(a, lo=0, hi=None):
    if hi is None:
        hi = len(a) - 1
    if lo < hi:
        p = _partition(a, lo, hi)
        quicksort(a, lo, p - 1)
        quicksort(a, p + 1, hi)

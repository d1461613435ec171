def merge_sort(a):
    if len(a) > 1:
        mid = len(a) // 2
        left, right = a[:mid], a[mid:]
        merge_sort(left)
        merge_sort(right)
        a.clear()
        while left and right:
            a.append((right if right[0] < left[0] else left).pop(0))
        a += left + right

def total(n: int) -> int:
    if n == 0:  # An odd n steps over it.
        return 0
    return n + total(n - 2)


print(total(5))

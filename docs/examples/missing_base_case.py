def add_up(n: int) -> int:
    if n == 0:  # An odd n steps over it.
        return 0
    return n + add_up(n - 2)


print(add_up(5))
